//! The keys that belong to the host, and never reach the program.

use crate::Key;
use crate::pc::{Button, Event, Held};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotkey {
    NextPalette,
    PreviousPalette,
    PaletteMode,
    Aspect,
    Fullscreen,
    /// Does nothing, and is kept from programs so that giving it a use breaks none.
    Reserved,
}

/// Watches one stream of events, live or scripted.
pub struct Hotkeys {
    enabled: bool,
    pub held: Held,
}

impl Hotkeys {
    pub fn new(enabled: bool) -> Self {
        Self { enabled, held: Held::default() }
    }

    /// Gives the event back if it is the program's, and calls `pressed` if it is a hotkey's press.
    pub fn filter(&mut self, event: Event, pressed: impl FnOnce(Hotkey)) -> Option<Event> {
        self.held.follow(event);
        match event {
            Event::Down(Button::Key(key)) => match self.meaning(key) {
                Some(hotkey) => {
                    pressed(hotkey);
                    None
                }
                None => Some(event),
            },
            Event::Typed(key, _) if self.meaning(key).is_some() => None,
            _ => Some(event),
        }
    }

    fn meaning(&self, key: Key) -> Option<Hotkey> {
        match key {
            _ if !self.enabled => None,
            Key::F2 if self.held.shift() => Some(Hotkey::PreviousPalette),
            Key::F2 => Some(Hotkey::NextPalette),
            Key::F3 => Some(Hotkey::PaletteMode),
            Key::F5 => Some(Hotkey::Aspect),
            Key::F11 => Some(Hotkey::Fullscreen),
            Key::Enter if self.held.any(&[Key::Alt, Key::RightAlt]) => Some(Hotkey::Fullscreen),
            Key::F1 | Key::F4 | Key::F6 | Key::F7 | Key::F8 | Key::F9 | Key::F12 => {
                Some(Hotkey::Reserved)
            }
            _ => None,
        }
    }
}
