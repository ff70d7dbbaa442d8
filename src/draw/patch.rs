//! Clipping, and the saved background under a sprite.

use std::ops::Range;

use super::Surface;

/// A rectangle that may lie anywhere. 64 bits hold any position plus any size.
#[derive(Clone, Debug, Default)]
pub struct Rect {
    pub columns: Range<i64>,
    pub rows: Range<i64>,
}

impl Rect {
    pub fn new((x, y): (i32, i32), width: usize, height: usize) -> Self {
        let span = |start: i32, length: usize| start.into()..i64::from(start) + length as i64;
        Self { columns: span(x, width), rows: span(y, height) }
    }

    /// The part that lies in both. If there is none, it has no rows.
    pub fn overlap(&self, other: &Self) -> Self {
        let common = |a: &Range<i64>, b: &Range<i64>| a.start.max(b.start)..a.end.min(b.end);
        let (columns, rows) =
            (common(&self.columns, &other.columns), common(&self.rows, &other.rows));
        if columns.is_empty() || rows.is_empty() { Self::default() } else { Self { columns, rows } }
    }

    pub fn clip_to(&self, surface: &(impl Surface + ?Sized)) -> Self {
        self.overlap(&Self::new((0, 0), surface.width(), surface.height()))
    }

    pub fn width(&self) -> usize {
        (self.columns.end - self.columns.start) as usize
    }
}

/// A copy of one rectangle of a surface.
#[derive(Clone, Debug, Default)]
pub struct Patch {
    area: Rect,
    pixels: Vec<u8>,
}

impl Patch {
    /// Copies the part of `area` that is on the surface, a row at a time.
    pub fn save(&mut self, surface: &mut (impl Surface + ?Sized), area: &Rect) {
        self.area = area.clip_to(surface);
        self.pixels.clear();
        for y in self.area.rows.clone() {
            let start = self.pixels.len();
            self.pixels.resize(start + self.area.width(), 0);
            surface.read_run(
                self.area.columns.start as usize,
                y as usize,
                &mut self.pixels[start..],
            );
        }
    }

    /// Copies it back, a row at a time, and forgets it.
    pub fn restore(&mut self, surface: &mut (impl Surface + ?Sized)) {
        let saved = std::mem::take(&mut self.area);
        // The caller names the surface again, and it may be a smaller one.
        let area = saved.clip_to(surface);
        for (row, y) in area.rows.clone().enumerate() {
            let run = &self.pixels[row * saved.width()..][..area.width()];
            surface.write_run(area.columns.start as usize, y as usize, run);
        }
    }
}
