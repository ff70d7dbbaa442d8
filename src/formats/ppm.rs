//! Binary PPM, which ffmpeg reads from a pipe one picture after another.

use super::RgbImage;

/// Replaces the contents of `bytes`, so that a stream of pictures needs one allocation.
pub fn encode(image: &RgbImage, bytes: &mut Vec<u8>) {
    bytes.clear();
    bytes.extend(format!("P6\n{} {}\n255\n", image.width, image.height).bytes());
    image.append_rgb(bytes);
}
