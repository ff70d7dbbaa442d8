//! Snow lands on whatever is in video memory. Paint with the mouse; any key ends it.

use mode13h::effects::Snow;
use mode13h::{Result, WIDTH};

const LEDGE: u8 = 14;

fn main() -> Result<()> {
    mode13h::run("snow", |pc| {
        let mut snow = Snow::new(pc);
        pc.vram()[60 * WIDTH..][40..110].fill(LEDGE);
        while !pc.kbhit() {
            let mouse = pc.mouse();
            if mouse.left {
                let (x, y) = (mouse.x as usize, mouse.y as usize);
                pc.vram()[y * WIDTH..][x.saturating_sub(3)..WIDTH.min(x + 4)].fill(LEDGE);
            }
            snow.step(pc);
            pc.wait_retrace();
        }
        Ok(())
    })
}
