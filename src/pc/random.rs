//! Random numbers that a seed fixes for good.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A random generator: xoshiro256++, seeded through SplitMix64.
///
/// A seed gives the same numbers on every host and in every release. `rand` promises that of the
/// generator but not of its distributions, so only its raw output is used.
///
/// ```
/// let mut random = mode13h::Random::new(41);
/// let mut screen = [0; 64000];
/// screen[random.below(64000)] = random.byte();
/// ```
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Makes a generator. One from [`Pc::random`](crate::Pc::random) follows the run's seed instead.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from 0 to `bound - 1`, of any integer type up to 64 bits. Like Turbo C's `random`,
    /// it gives 0 if the bound is not positive.
    pub fn below<Int: TryInto<u64> + TryFrom<u64> + Default>(&mut self, bound: Int) -> Int {
        let bound = u128::from(bound.try_into().unwrap_or(0));
        let number = (u128::from(self.0.next_u64()) * bound) >> 64;
        Int::try_from(number as u64).unwrap_or_default()
    }

    /// A number from 0 to 255.
    pub fn byte(&mut self) -> u8 {
        self.below(256_u16) as u8
    }

    /// Starts another generator, whose numbers do not depend on how this one is used afterwards.
    pub(super) fn split(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }
}
