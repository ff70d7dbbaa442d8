//! A line of text over the top of the picture, for a moment.

use std::time::{Duration, Instant};

use ibm437::{CHARS_PER_ROW, IBM437_8X8_BOLD_DATA, char_offset_impl};

use crate::HEIGHT;
use crate::formats::{RgbImage, Xrgb};

const LIFETIME: Duration = Duration::from_millis(1200);
const GLYPH: usize = 8;
/// From the picture's corner to the panel, and from the panel's edge to the text.
const MARGIN: usize = 4;
const INK: Xrgb = 0xff_ffff;

pub struct Notice {
    text: String,
    pub expires: Instant,
}

impl Notice {
    pub fn new(text: String) -> Self {
        Self { text, expires: Instant::now() + LIFETIME }
    }

    /// Draws white text on a darkened panel, clipped to `image`, which has a line per scanline.
    pub fn draw(&self, image: &mut RgbImage) {
        let glyphs: Vec<usize> = self.text.chars().map(char_offset_impl).collect();
        let stretch = (image.height / HEIGHT).max(1);
        let lines = image.pixels.chunks_mut(image.width).skip(MARGIN * stretch);
        for (scanline, line) in lines.take((GLYPH + 2 * MARGIN) * stretch).enumerate() {
            let panel = line.iter_mut().skip(MARGIN).take(glyphs.len() * GLYPH + 2 * MARGIN);
            for (x, pixel) in panel.enumerate() {
                let inked = is_inked(
                    &glyphs,
                    x.wrapping_sub(MARGIN),
                    (scanline / stretch).wrapping_sub(MARGIN),
                );
                *pixel = if inked { INK } else { *pixel >> 2 & 0x3f_3f3f };
            }
        }
    }
}

/// The font is a sheet of glyphs with a bit for each pixel, so a byte is one row of one glyph.
fn is_inked(glyphs: &[usize], x: usize, y: usize) -> bool {
    glyphs.get(x / GLYPH).filter(|_| y < GLYPH).is_some_and(|glyph| {
        let sheet_row = glyph / CHARS_PER_ROW * GLYPH + y;
        IBM437_8X8_BOLD_DATA[sheet_row * CHARS_PER_ROW + glyph % CHARS_PER_ROW]
            & (0x80 >> (x % GLYPH))
            != 0
    })
}
