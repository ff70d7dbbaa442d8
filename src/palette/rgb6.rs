//! One colour of the DAC.

/// A colour with 6 bits a channel, as the DAC holds it: each level runs from 0 to 63.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb6([u8; 3]);

const FULL: u8 = 63;

impl Rgb6 {
    /// (0, 0, 0).
    pub const BLACK: Self = Self::new(0, 0, 0);
    /// (63, 63, 63).
    pub const WHITE: Self = Self::new(FULL, FULL, FULL);

    /// Makes a colour from 6-bit levels. Like the DAC, it drops the top two bits: 64 is 0.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self([red & FULL, green & FULL, blue & FULL])
    }

    /// Narrows an 8-bit colour, as `v >> 2`.
    pub const fn from_rgb8([red, green, blue]: [u8; 3]) -> Self {
        Self([red >> 2, green >> 2, blue >> 2])
    }

    /// Widens to 8 bits, as `(v << 2) | (v >> 4)`, so that 63 becomes 255.
    pub fn to_rgb8(self) -> [u8; 3] {
        self.0.map(|level| (level << 2) | (level >> 4))
    }

    /// The 6-bit levels: red, green, blue.
    pub const fn levels(self) -> [u8; 3] {
        self.0
    }

    /// The colour `step` of `steps` along the way to `other`, for ramps and fades.
    ///
    /// Levels round to the nearest. From `steps` on, the result is `other`.
    ///
    /// ```
    /// use mode13h::Rgb6;
    ///
    /// assert_eq!(Rgb6::BLACK.mix(Rgb6::new(60, 30, 0), 1, 3), Rgb6::new(20, 10, 0));
    /// ```
    #[must_use]
    pub fn mix(self, other: Self, step: u32, steps: u32) -> Self {
        if step >= steps {
            return other;
        }
        let (step, steps) = (u64::from(step), u64::from(steps));
        Self(std::array::from_fn(|channel| {
            let (from, to) = (u64::from(self.0[channel]), u64::from(other.0[channel]));
            ((from * (steps - step) + to * step + steps / 2) / steps) as u8
        }))
    }
}
