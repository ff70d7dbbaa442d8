//! Kefrens bars: a screenful of twisting walls from one line of memory.

use libm::sin;

use crate::{HEIGHT, Pc, Rgb6, WIDTH};

const BACKGROUND: u8 = 0;
const BAR_WIDTH: usize = 32;
/// The column that each wall swings about.
const WALL_CENTERS: [f64; 3] = [106.0, 159.0, 212.0];
/// A bar runs from shade 0 at its edge to 16 in its middle.
const SHADES: usize = BAR_WIDTH / 2 + 1;

/// How [`Kefrens`] makes each row start as the one above. Both give the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum KefrensMethod {
    /// The real trick. The CRTC's offset is 0, so every scanline shows the first 320 bytes, and
    /// bars are added to them as the beam moves down. No other byte is written.
    #[default]
    Crtc,
    /// Each row of an ordinary screen is a copy of the one above.
    Copy,
}

/// Three walls of Kefrens bars, which move with the machine's time.
///
/// ```
/// # use mode13h::{Options, effects::{Kefrens, KefrensMethod}};
/// let frames = Options::new().frames(3).render(|pc| {
///     let bars = Kefrens::new(pc, KefrensMethod::Crtc);
///     loop {
///         bars.draw(pc);
///         pc.wait_retrace();
///     }
/// })?;
/// assert_ne!(frames[2].row(0).indices(), frames[2].row(199).indices());
/// # Ok::<(), mode13h::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Kefrens {
    method: KefrensMethod,
}

impl Kefrens {
    /// Sets 52 colours, spread over the DAC, and the CRTC's offset as the method needs it.
    pub fn new(pc: &mut Pc, method: KefrensMethod) -> Self {
        pc.set_color(BACKGROUND, Rgb6::BLACK);
        for wall in 0..WALL_CENTERS.len() {
            for shade in 0..SHADES {
                pc.set_color(shade_index(wall, shade), shade_color(wall, shade));
            }
        }
        pc.set_offset(match method {
            KefrensMethod::Crtc => 0,
            KefrensMethod::Copy => (WIDTH / 8) as u8,
        });
        Self { method }
    }

    /// Draws one frame. Call it in the vertical blank; it may follow the beam down to the last row.
    pub fn draw(&self, pc: &mut Pc) {
        let millis = pc.time().as_millis() as f64;
        pc.vram()[..WIDTH].fill(BACKGROUND);
        for row in 0..HEIGHT {
            let line = match self.method {
                KefrensMethod::Crtc => {
                    // The vertical blank is in time for row 0.
                    if row > 0 {
                        pc.wait_scanline(2 * row);
                    }
                    &mut pc.vram()[..WIDTH]
                }
                KefrensMethod::Copy => {
                    let vram = pc.vram();
                    let above = row.saturating_sub(1) * WIDTH;
                    vram.copy_within(above..above + WIDTH, row * WIDTH);
                    &mut vram[row * WIDTH..][..WIDTH]
                }
            };
            for wall in 0..WALL_CENTERS.len() {
                let bar = &mut line[bar_column(row, wall, millis)..][..BAR_WIDTH];
                for (x, pixel) in bar.iter_mut().enumerate() {
                    *pixel = shade_index(wall, x.min(BAR_WIDTH - x));
                }
            }
        }
    }
}

/// The left edge of a bar, from 32 to 286. `libm` gives the same sines on every host.
fn bar_column(row: usize, wall: usize, millis: f64) -> usize {
    let (i, k, t) = (row as f64, wall as f64, millis);
    let swing = sin(0.03 * (i + 0.01 * t * k))
        * sin(0.04 * (i + 0.005 * t + 100.0 * k))
        * sin(0.05 * (i + 0.0025 * t));
    (swing * 74.0 + WALL_CENTERS[wall]) as usize
}

/// Lighter shades have higher indices, so that a ramp applied by index shades the bars too.
fn shade_index(wall: usize, shade: usize) -> u8 {
    const DARKEST: usize = 36;
    const ENTRIES_PER_SHADE: usize = 13;
    (DARKEST + shade * ENTRIES_PER_SHADE + wall) as u8
}

fn shade_color(wall: usize, shade: usize) -> Rgb6 {
    let level = (15 * shade as u8) >> 2;
    match wall {
        0 => Rgb6::new(level, 0, 15),
        1 => Rgb6::new(15, level, 0),
        _ => Rgb6::new(0, 15, level),
    }
}
