//! A seed fixes the numbers for good.

mod common;

use mode13h::{Options, Random};

/// xoshiro256++ seeded by SplitMix64, from Blackman and Vigna's definition.
fn reference(mut seed: u64) -> impl FnMut() -> u64 {
    let mut s = [(); 4].map(|()| {
        seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let stir = |z: u64, shift: u32, factor: u64| (z ^ z >> shift).wrapping_mul(factor);
        stir(stir(stir(seed, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1)
    });
    move || {
        let [a, b, c, d] = s;
        s = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }
}

#[test]
fn numbers_are_the_top_of_xoshiro_times_the_bound() {
    let (mut random, mut raw) = (Random::new(41), reference(41));
    for _ in 0..100 {
        assert_eq!(random.below(318_u128), (u128::from(raw()) * 318) >> 64);
        assert_eq!(random.byte(), raw().to_be_bytes()[0]);
    }
}

#[test]
fn a_bound_that_is_not_positive_gives_0() {
    assert_eq!([0, -5, i32::MIN].map(|bound| Random::new(1).below(bound)), [0; 3]);
}

#[test]
fn a_program_s_generators_are_seeded_in_turn_from_the_run_s_seed() {
    for (options, seed) in [(Options::new(), 0), (Options::new().seed(41), 41)] {
        let mut seeds = reference(seed);
        common::render(options, |pc| {
            for _ in 0..3 {
                assert_eq!(pc.random().below(1_u64 << 31), reference(seeds())() >> 33);
            }
        });
    }
}
