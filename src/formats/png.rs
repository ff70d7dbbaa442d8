//! PNG output: indexed where that is possible, otherwise RGB.

use std::collections::HashMap;

use png::{ColorType, Encoder};

use super::{RgbImage, Xrgb, unpack};
use crate::{Error, Result};

/// Encodes rows of `width` indices as they are, with `colors` as the table.
pub fn encode_indexed(width: usize, indices: &[u8], colors: &[Xrgb]) -> Result<Vec<u8>> {
    write(width, indices.len() / width, indices, Some(colors))
}

/// Encodes a picture, as an indexed one if it has at most 256 colours.
pub fn encode(image: &RgbImage) -> Result<Vec<u8>> {
    if let Some((indices, colors)) = index(&image.pixels) {
        return encode_indexed(image.width, &indices, &colors);
    }
    let mut rgb = vec![0; image.pixels.len() * 3];
    image.write_rgb(&mut rgb);
    write(image.width, image.height, &rgb, None)
}

/// Numbers the colours in the order that they appear, or gives up at the 257th.
fn index(pixels: &[Xrgb]) -> Option<(Vec<u8>, Vec<Xrgb>)> {
    let mut numbers = HashMap::new();
    let (mut indices, mut colors) = (Vec::with_capacity(pixels.len()), Vec::new());
    for run in pixels.chunk_by(PartialEq::eq) {
        let number = *numbers.entry(run[0]).or_insert_with(|| {
            colors.push(run[0]);
            colors.len() - 1
        });
        indices.resize(indices.len() + run.len(), u8::try_from(number).ok()?);
    }
    Some((indices, colors))
}

fn write(width: usize, height: usize, data: &[u8], colors: Option<&[Xrgb]>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(if colors.is_some() { ColorType::Indexed } else { ColorType::Rgb });
    if let Some(colors) = colors {
        encoder.set_palette(colors.iter().copied().flat_map(unpack).collect::<Vec<_>>());
    }
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer.write_image_data(data).and_then(|()| writer.finish()).map_err(Error::new)?;
    Ok(bytes)
}
