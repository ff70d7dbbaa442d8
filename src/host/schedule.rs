//! What both hosts do by frame number: play the input script, and stop at the limit.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::hotkeys::{Hotkey, Hotkeys};
use crate::Options;
use crate::pc::Event;

pub struct Schedule {
    /// The number of the frame being drawn.
    frame: u64,
    limit: Option<u64>,
    script: VecDeque<(u64, Event)>,
    hotkeys: Hotkeys,
}

impl Schedule {
    pub fn new(options: &Options) -> Self {
        let script = options.input.iter().flat_map(|script| &script.events).copied().collect();
        Self { frame: 0, limit: options.frames, script, hotkeys: Hotkeys::new(options.hotkeys) }
    }

    /// Counts a frame that has left, and says whether another may follow.
    pub fn count_frame(&mut self) -> ControlFlow<()> {
        self.frame += 1;
        if Some(self.frame) == self.limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// The script's events for the frame being drawn. Hotkeys among them go to `pressed`.
    pub fn events(&mut self, mut pressed: impl FnMut(Hotkey)) -> Vec<Event> {
        let due = self.script.partition_point(|&(frame, _)| frame <= self.frame);
        let events = self.script.drain(..due);
        events.filter_map(|(_, event)| self.hotkeys.filter(event, &mut pressed)).collect()
    }

    /// Whether neither an event nor the limit lies ahead.
    pub fn is_empty(&self) -> bool {
        self.limit.is_none() && self.script.is_empty()
    }
}
