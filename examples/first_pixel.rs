//! One pixel, and then a line of them, straight into video memory. Any key ends it.

use mode13h::{Result, Rgb6};

fn main() -> Result<()> {
    mode13h::run("first pixel", |pc| {
        // A row is 320 bytes, and 320 is 256 + 64.
        let (x, y) = (160, 100);
        pc.vram()[(y << 8) + (y << 6) + x] = 15; // white, in the BIOS palette

        // A byte only names a colour. The DAC says what it is, in levels from 0 to 63.
        pc.set_color(1, Rgb6::new(63, 40, 0));
        for y in 0..200 {
            pc.vram()[(y << 8) + (y << 6) + y] = 1;
            pc.wait_retrace();
        }
        pc.getch();
        Ok(())
    })
}
