//! One picture, drawn once, fades from palette to palette. Any key ends it.

use mode13h::{HEIGHT, Palette, Result, WIDTH};

fn main() -> Result<()> {
    mode13h::run("palettes", |pc| {
        for (offset, pixel) in pc.vram()[..WIDTH * HEIGHT].iter_mut().enumerate() {
            let (x, y) = ((offset % WIDTH) as f64, (offset / WIDTH) as f64);
            let ripple =
                |from_x: f64, from_y: f64| ((x - from_x).hypot(1.2 * (y - from_y)) / 11.0).cos();
            *pixel = (128.0 + 63.0 * (ripple(100.0, 80.0) + ripple(225.0, 125.0))) as u8;
        }

        pc.set_palette(&Palette::builtin("fire")?); // at once
        for name in ["ice", "dusk", "green", "fire"].into_iter().cycle() {
            for _ in 0..70 {
                if pc.kbhit() {
                    return Ok(());
                }
                pc.wait_retrace();
            }
            pc.fade_to(&Palette::builtin(name)?, 35); // over half a second
        }
        Ok(())
    })
}
