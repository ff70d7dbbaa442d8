//! The aquarium's colours: a ramp from dark to light for each material.

use mode13h::Rgb6;

/// The shades in a ramp. Water has four times as many, to keep its gradient smooth.
const SHADES: u8 = 16;

#[derive(Clone, Copy)]
pub struct Ramp {
    first: u8,
    shades: u8,
    /// Darkest, middle and lightest.
    stops: [[u8; 3]; 3],
}

// Index 0 is left out, since it is transparent in sprites.
pub const WATER: Ramp =
    Ramp { first: 16, shades: 4 * SHADES, stops: [[0, 2, 11], [1, 21, 38], [26, 55, 60]] };
pub const SAND: Ramp = Ramp::new(5, [[4, 9, 17], [26, 29, 27], [54, 50, 35]]);
pub const ROCK: Ramp = Ramp::new(6, [[1, 2, 8], [10, 14, 24], [28, 35, 40]]);
pub const KELP: Ramp = Ramp::new(7, [[0, 7, 11], [4, 27, 17], [32, 52, 21]]);
pub const CORAL: Ramp = Ramp::new(8, [[13, 3, 16], [45, 12, 26], [63, 42, 42]]);
pub const ORANGE: Ramp = Ramp::new(9, [[20, 4, 3], [59, 22, 2], [63, 48, 20]]);
pub const YELLOW: Ramp = Ramp::new(10, [[19, 14, 3], [58, 46, 3], [63, 63, 38]]);
pub const BLUE: Ramp = Ramp::new(11, [[3, 2, 19], [11, 18, 59], [36, 50, 63]]);
pub const VIOLET: Ramp = Ramp::new(12, [[14, 9, 32], [44, 27, 57], [63, 56, 63]]);
pub const PEARL: Ramp = Ramp::new(13, [[1, 1, 4], [32, 40, 47], [63, 63, 63]]);

pub fn palette() -> [Rgb6; 256] {
    let mut colors = [Rgb6::BLACK; 256];
    for ramp in [WATER, SAND, ROCK, KELP, CORAL, ORANGE, YELLOW, BLUE, VIOLET, PEARL] {
        let [dark, middle, light] =
            ramp.stops.map(|[red, green, blue]| Rgb6::new(red, green, blue));
        let half = u32::from(ramp.shades / 2);
        for (shade, color) in (0..2 * half).zip(&mut colors[ramp.first.into()..]) {
            *color = match shade.checked_sub(half) {
                None => dark.mix(middle, shade, half),
                Some(shade) => middle.mix(light, shade, half - 1),
            };
        }
    }
    colors
}

impl Ramp {
    const fn new(slot: u8, stops: [[u8; 3]; 3]) -> Self {
        Self { first: slot * SHADES, shades: SHADES, stops }
    }

    /// The index for `light`, which runs from 0 to 1.
    pub fn shade(self, light: f64) -> u8 {
        self.first + ((light * f64::from(self.shades)) as u8).min(self.shades - 1)
    }

    /// The same with an ordered dither, which hides the steps between shades.
    pub fn dithered(self, light: f64, x: usize, y: usize) -> u8 {
        const THRESHOLDS: [[f64; 2]; 2] = [[-0.375, 0.125], [0.375, -0.125]];
        self.shade(light + THRESHOLDS[y % 2][x % 2] / f64::from(self.shades))
    }
}

/// The light on a ball lit from the upper left, at (`u`, `v`) from its middle in radii.
pub fn ball_light(u: f64, v: f64) -> Option<f64> {
    let depth_squared = 1.0 - u * u - v * v;
    (depth_squared >= 0.0).then(|| 0.32 + 0.36 * depth_squared.sqrt() - 0.14 * u - 0.34 * v)
}
