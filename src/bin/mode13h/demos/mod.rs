//! The demos.

mod kefrens;
mod snow;
mod sprites;

use mode13h::{Pc, Result};

use crate::settings::{Setting, Settings};

pub struct Demo {
    pub name: &'static str,
    pub about: &'static str,
    pub settings: &'static [Setting],
    pub run: fn(&mut Pc, &Settings) -> Result<()>,
}

/// A demo together with its settings.
pub type Program = Box<dyn FnOnce(&mut Pc) -> Result<()> + Send>;

pub const DEMOS: &[Demo] = &[sprites::DEMO, snow::DEMO, kefrens::DEMO];

pub fn find(name: &str) -> Result<&'static Demo, String> {
    DEMOS.iter().find(|demo| demo.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = DEMOS.iter().map(|demo| demo.name).collect();
        format!("unknown demo; the demos are {}", names.join(", "))
    })
}

/// Reads the keys that were typed, and says whether Esc was among them.
fn esc_typed(pc: &mut Pc) -> bool {
    const ESC: u8 = 27;
    std::iter::from_fn(|| pc.kbhit().then(|| pc.getch())).any(|key| key == ESC)
}
