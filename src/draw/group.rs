//! Sprites that may overlap.

use std::ops::{Deref, DerefMut};

use super::patch::Patch;
use super::{Sprite, Surface};

/// Sprites that are shown together and hidden in the reverse order, so that they leave no trail.
///
/// It derefs to a `Vec<Sprite>`, back to front. The group holds the saved backgrounds, so members
/// can be moved, added, sorted or removed at any time, and changes appear at the next
/// [`show`](Self::show). A member's own `hide` and `is_visible` know nothing of what the group drew:
/// leave one out with [`Sprite::set_enabled`]. A sprite that joins while visible must lie on top of
/// the group: one that the group has since been drawn over leaves a trail.
///
/// ```
/// use mode13h::{Bitmap, Sprite, SpriteGroup};
///
/// let block = Sprite::new([Bitmap::from_fn(8, 8, |_, _| 15)])?;
/// let mut group: SpriteGroup = [block.clone(), block].into_iter().collect();
/// let mut screen = [7; 64000];
/// for x in 0..20 {
///     group[1].move_to(x, 4);
///     group.show(&mut screen);
/// }
/// group.hide(&mut screen);
/// assert_eq!(screen, [7; 64000]);
/// # Ok::<(), mode13h::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct SpriteGroup {
    sprites: Vec<Sprite>,
    /// In the order of showing.
    backgrounds: Vec<Patch>,
}

impl SpriteGroup {
    /// Makes an empty group.
    pub fn new() -> Self {
        Self::default()
    }

    /// Hides the group if it is visible, then draws every member, the first at the back.
    pub fn show(&mut self, surface: &mut (impl Surface + ?Sized)) {
        self.hide(surface);
        self.backgrounds.resize_with(self.sprites.len(), Patch::default);
        for (sprite, background) in self.sprites.iter().zip(&mut self.backgrounds) {
            sprite.stamp(surface, background);
        }
    }

    /// Puts every background back, the last one first. Does nothing if the group is hidden.
    pub fn hide(&mut self, surface: &mut (impl Surface + ?Sized)) {
        // `show` hides its members first, so one that is visible on its own lies on top.
        for sprite in self.sprites.iter_mut().rev() {
            sprite.hide(surface);
        }
        for background in self.backgrounds.iter_mut().rev() {
            background.restore(surface);
        }
    }
}

impl FromIterator<Sprite> for SpriteGroup {
    fn from_iter<I: IntoIterator<Item = Sprite>>(sprites: I) -> Self {
        Self { sprites: sprites.into_iter().collect(), backgrounds: Vec::new() }
    }
}

impl Deref for SpriteGroup {
    type Target = Vec<Sprite>;

    fn deref(&self) -> &Vec<Sprite> {
        &self.sprites
    }
}

impl DerefMut for SpriteGroup {
    fn deref_mut(&mut self) -> &mut Vec<Sprite> {
        &mut self.sprites
    }
}
