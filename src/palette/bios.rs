//! The palette that the BIOS loads for mode 13h.

use super::{DAC_ENTRIES, Rgb6};

const GREYS: [u8; 16] = [0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63];

/// The five levels of each ring of hues: vivid, pale and paler, at three brightnesses.
const RINGS: [[u8; 5]; 9] = [
    [0, 16, 31, 47, 63],
    [31, 39, 47, 55, 63],
    [45, 49, 54, 58, 63],
    [0, 7, 14, 21, 28],
    [14, 17, 21, 24, 28],
    [20, 22, 24, 26, 28],
    [0, 4, 8, 12, 16],
    [8, 10, 12, 14, 16],
    [11, 12, 13, 15, 16],
];
const HUES: usize = 24;

/// Sixteen text colours, sixteen greys, nine rings of hues, and black to the end.
pub fn bios_colors() -> [Rgb6; DAC_ENTRIES] {
    let greys = GREYS.map(|level| Rgb6::new(level, level, level));
    let rings = RINGS.iter().flat_map(|ring| (0..HUES).map(|hue| ring_color(ring, hue)));
    let mut colors = (0..16).map(text_color).chain(greys).chain(rings);
    std::array::from_fn(|_| colors.next().unwrap_or(Rgb6::BLACK))
}

/// The number's bits are intensity, red, green and blue.
fn text_color(number: u8) -> Rgb6 {
    const BROWN: u8 = 6;
    let level = |bit: u8| (number >> bit & 1) * 42 + (number >> 3) * 21;
    match number {
        BROWN => Rgb6::new(42, 21, 0),
        _ => Rgb6::new(level(2), level(1), level(0)),
    }
}

/// Each channel rises, holds and falls, a third of a turn after the one before.
fn ring_color(ring: &[u8; 5], hue: usize) -> Rgb6 {
    let level = |turn: usize| {
        let hue = (hue + turn) % HUES;
        ring[hue.min(16_usize.saturating_sub(hue)).min(4)]
    };
    Rgb6::new(level(0), level(16), level(8))
}
