//! A ball bounces over a floor that is drawn once. Any key ends it.

use mode13h::{Bitmap, HEIGHT, Result, Rgb6, Sprite, WIDTH};

// Pixels are a fifth taller than wide, so this is round.
const BALL_WIDTH: i32 = 36;
const BALL_HEIGHT: i32 = 30;
const FIRST_SHADE: u8 = 32;

fn main() -> Result<()> {
    mode13h::run("sprite", |pc| {
        for (offset, pixel) in pc.vram()[..WIDTH * HEIGHT].iter_mut().enumerate() {
            let (column, row) = (offset % WIDTH / 20, offset / WIDTH / 20);
            *pixel = if (column + row) % 2 == 0 { 126 } else { 198 };
        }
        for shade in 0..32 {
            let color = Rgb6::new(63, 52, 20).mix(Rgb6::new(24, 2, 0), shade.into(), 31);
            pc.set_color(FIRST_SHADE + shade, color);
        }

        let bitmap = Bitmap::from_fn(BALL_WIDTH as usize, BALL_HEIGHT as usize, ball_pixel);
        let mut ball = Sprite::new([bitmap])?;
        let (mut x, mut y, mut step_x, mut step_y) = (0, 0, 2, 1);
        while !pc.kbhit() {
            // Showing it puts the old background back, saves the new one, and draws.
            ball.move_to(x, y);
            ball.show(pc.vram());
            pc.wait_retrace();

            (x, y) = (x + step_x, y + step_y);
            if x == 0 || x + BALL_WIDTH == WIDTH as i32 {
                step_x = -step_x;
            }
            if y == 0 || y + BALL_HEIGHT == HEIGHT as i32 {
                step_y = -step_y;
            }
        }
        ball.hide(pc.vram());
        Ok(())
    })
}

/// A disc that darkens away from a highlight. Index 0 around it is transparent.
fn ball_pixel(x: usize, y: usize) -> u8 {
    let distance = |to: f64| (x as f64 + 0.5 - to).hypot((y as f64 + 0.5) * 1.2 - to);
    if distance(18.0) < 18.0 { FIRST_SHADE + (distance(12.0) * 1.15) as u8 } else { 0 }
}
