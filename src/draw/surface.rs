//! What sprites need of the pixels under them.

/// The pixels in a row of mode 13h.
pub const WIDTH: usize = 320;
/// The rows of mode 13h.
pub const HEIGHT: usize = 200;

/// A rectangle of indexed pixels, read and written in runs of a row.
///
/// Video memory ([`Pc::vram`](crate::Pc::vram)), a `[u8; 64000]` and a [`Bitmap`](crate::Bitmap)
/// are surfaces. Callers clip first: a run that is not wholly inside may panic.
pub trait Surface {
    /// The pixels in a row.
    fn width(&self) -> usize;

    /// The number of rows.
    fn height(&self) -> usize;

    /// Fills `run` with the pixels from (`x`, `y`) rightwards.
    ///
    /// It borrows mutably because reading the card's planes changes its latches.
    fn read_run(&mut self, x: usize, y: usize, run: &mut [u8]);

    /// Writes `run` from (`x`, `y`) rightwards.
    fn write_run(&mut self, x: usize, y: usize, run: &[u8]);
}

/// An array of 64,000 bytes or more is a 320x200 screen. A shorter one does not compile.
impl<const BYTES: usize> Surface for [u8; BYTES] {
    fn width(&self) -> usize {
        const { assert!(BYTES >= WIDTH * HEIGHT, "a screen needs 64,000 bytes") };
        WIDTH
    }

    fn height(&self) -> usize {
        HEIGHT
    }

    fn read_run(&mut self, x: usize, y: usize, run: &mut [u8]) {
        run.copy_from_slice(&self[(y << 8) + (y << 6) + x..][..run.len()]);
    }

    fn write_run(&mut self, x: usize, y: usize, run: &[u8]) {
        self[(y << 8) + (y << 6) + x..][..run.len()].copy_from_slice(run);
    }
}
