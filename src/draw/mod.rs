//! Things to draw on, and sprites. Nothing here knows of the card or of time.

mod bitmap;
mod group;
mod patch;
mod sprite;
mod surface;

pub use bitmap::Bitmap;
pub use group::SpriteGroup;
pub use sprite::Sprite;
pub use surface::{HEIGHT, Surface, WIDTH};
