//! Scales a picture so that its pixels stay sharp and even.
//!
//! Each output pixel is the average of the area that it covers. Enlarged, a pixel is then solid
//! but for a one-pixel seam where its edge falls between two; shrunk, no row or column vanishes.

use super::geometry::{Size, Viewport};
use crate::formats::{RgbImage, Xrgb};

/// What the weights of one output pixel add up to.
const WHOLE: u32 = 256;

/// The source pixels under one output pixel, along one axis.
struct Span {
    first: usize,
    weights: Vec<u32>,
}

/// Holds the tables and buffers, which stay the same from frame to frame.
#[derive(Default)]
pub struct Scaler {
    /// The source and output lengths that `columns` and `rows` are for.
    shape: [(usize, usize); 2],
    columns: Vec<Span>,
    rows: Vec<Span>,
    /// The source, scaled across only.
    widened: Vec<Xrgb>,
    output: RgbImage,
}

impl Scaler {
    /// Gives a picture of size `outer`, with `source` in `viewport` and black around it.
    pub fn scale(&mut self, source: &RgbImage, viewport: Viewport, outer: Size) -> &RgbImage {
        let Size { width, height } = viewport.size;
        let shape = [(source.width, width), (source.height, height)];
        if shape != self.shape {
            [self.columns, self.rows] = shape.map(|(from, to)| spans(from, to));
            self.shape = shape;
        }
        self.widen(source);

        self.output.pixels.clear();
        self.output.reshape(outer.width, outer.height);
        let lines = self.output.pixels.chunks_mut(outer.width).skip(viewport.top);
        for (line, span) in lines.zip(&self.rows) {
            let (line, under) =
                (&mut line[viewport.left..][..width], &self.widened[span.first * width..]);
            if span.weights.len() == 1 {
                line.copy_from_slice(&under[..width]);
                continue;
            }
            for (x, pixel) in line.iter_mut().enumerate() {
                *pixel = average(&span.weights, |step| under[step * width + x]);
            }
        }
        &self.output
    }

    fn widen(&mut self, source: &RgbImage) {
        self.widened.clear();
        let mut above = None;
        for line in source.pixels.chunks(source.width) {
            // Most scanlines come in pairs.
            if above.replace(line) == Some(line) {
                self.widened.extend_from_within(self.widened.len() - self.columns.len()..);
                continue;
            }
            self.widened.extend(self.columns.iter().map(|span| match span.weights[..] {
                [_] => line[span.first],
                _ => average(&span.weights, |step| line[span.first + step]),
            }));
        }
    }
}

/// Lengths count in units of which a source pixel has `to`, and an output pixel `from`.
fn spans(from: usize, to: usize) -> Vec<Span> {
    let span = |output: usize| {
        let (start, end) = (output * from, (output + 1) * from);
        // Rounding the running total, and not each weight, makes them add up exactly.
        let total_before = |source: usize| {
            (((source * to).clamp(start, end) - start) * WHOLE as usize + from / 2) / from
        };
        let sources = start / to..end.div_ceil(to);
        let weight = |source| (total_before(source + 1) - total_before(source)) as u32;
        Span { first: sources.start, weights: sources.map(weight).collect() }
    };
    (0..to).map(span).collect()
}

/// Red and blue are summed in one word, where each has the room for its weights.
fn average(weights: &[u32], pixel: impl Fn(usize) -> Xrgb) -> Xrgb {
    const RED_BLUE: u32 = 0xff_00ff;
    const GREEN: u32 = 0x00_ff00;
    const HALVES: u32 = 0x80_8080;
    let (mut red_blue, mut green) = (HALVES & RED_BLUE, HALVES & GREEN);
    for (step, weight) in weights.iter().enumerate() {
        red_blue += (pixel(step) & RED_BLUE) * weight;
        green += (pixel(step) & GREEN) * weight;
    }
    (red_blue / WHOLE) & RED_BLUE | (green / WHOLE) & GREEN
}
