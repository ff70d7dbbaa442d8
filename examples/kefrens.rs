//! Kefrens bars from scratch: a full screen from one line of memory. Any key ends it.

use mode13h::{Result, Rgb6, WIDTH, port};

const BAR: [u8; 15] = [1, 2, 3, 4, 5, 6, 7, 8, 7, 6, 5, 4, 3, 2, 1];

fn main() -> Result<()> {
    mode13h::run("Kefrens bars", |pc| {
        for shade in 1..=8 {
            pc.set_color(shade, Rgb6::new(14 + 6 * shade, shade * (shade - 1), 22));
        }
        // CRTC register 13h is the distance between rows. With 0, they all show the same bytes.
        pc.outportb(port::CRTC_INDEX, 0x13);
        pc.outportb(port::CRTC_DATA, 0);

        while !pc.kbhit() {
            let time = pc.time().as_secs_f64();
            pc.vram()[..WIDTH].fill(0);
            for row in 0..200 {
                // The rows above are on the glass already, so this bar shows from here down.
                pc.wait_scanline(2 * row);
                let y = row as f64;
                let x =
                    152.0 + 80.0 * (y * 0.031 + time * 1.7).sin() + 45.0 * (y * 0.072 - time).sin();
                pc.vram()[x as usize..][..BAR.len()].copy_from_slice(&BAR);
            }
            pc.wait_retrace();
        }
        Ok(())
    })
}
