//! The program's thread, and what passes between it and the window.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use winit::event_loop::EventLoopProxy;

use super::pacer::Pacer;
use crate::host::hotkeys::Hotkey;
use crate::host::schedule::Schedule;
use crate::pc::{self, Event, Host};
use crate::{Frame, Options, Pc, Result};

/// Ported code keeps whole screens on its stack.
const STACK_BYTES: usize = 16 << 20;
/// Events beyond these are dropped while the program reaches no retrace.
const MOST_WAITING_EVENTS: usize = 4096;
/// How long a program gets to unwind. One that never calls the machine is then abandoned.
const GRACE: Duration = Duration::from_millis(500);

/// From the program's thread to the window.
pub enum Message {
    FrameReady,
    /// From an input script.
    Hotkey(Hotkey),
    Ended,
}

#[derive(Default)]
struct Shared {
    /// Only the newest is kept, so a slow or hidden window never holds the program up.
    frame: Mutex<Option<Frame>>,
    closed: AtomicBool,
}

/// The window's end.
pub struct Link {
    shared: Arc<Shared>,
    start: SyncSender<()>,
    events: SyncSender<Event>,
    outcome: Receiver<thread::Result<Result<()>>>,
}

/// The program's end.
struct WindowHost {
    shared: Arc<Shared>,
    window: EventLoopProxy<Message>,
    events: Receiver<Event>,
    schedule: Schedule,
    pacer: Pacer,
}

impl Shared {
    fn frame(&self) -> MutexGuard<'_, Option<Frame>> {
        self.frame.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Link {
    /// Makes the program's thread, which waits for [`start`](Self::start).
    pub fn spawn(
        options: &Options,
        seed: u64,
        window: EventLoopProxy<Message>,
        program: impl FnOnce(&mut Pc) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        let (start, started) = mpsc::sync_channel(1);
        let (event_sender, events) = mpsc::sync_channel(MOST_WAITING_EVENTS);
        let (outcome_sender, outcome) = mpsc::channel();
        let shared = Arc::<Shared>::default();
        let host = WindowHost {
            shared: shared.clone(),
            window: window.clone(),
            events,
            schedule: Schedule::new(options),
            pacer: Pacer::default(),
        };
        thread::Builder::new().name("program".into()).stack_size(STACK_BYTES).spawn(move || {
            if started.recv().is_ok() {
                let boot = AssertUnwindSafe(|| pc::boot(Box::new(host), seed, program));
                // A send fails only if the window is gone, and then nobody is listening.
                _ = outcome_sender.send(panic::catch_unwind(boot));
                _ = window.send_event(Message::Ended);
            }
        })?;
        Ok(Self { shared, start, events: event_sender, outcome })
    }

    pub fn start(&self) {
        _ = self.start.try_send(());
    }

    pub fn send(&self, event: Event) {
        _ = self.events.try_send(event);
    }

    pub fn take_frame(&self) -> Option<Frame> {
        self.shared.frame().take()
    }

    /// Ends the program if it still runs, and passes on its result or its panic.
    pub fn hang_up(self) -> Result<()> {
        self.shared.closed.store(true, Ordering::Relaxed);
        drop(self.start);
        match self.outcome.recv_timeout(GRACE) {
            Ok(outcome) => outcome.unwrap_or_else(|payload| panic::resume_unwind(payload)),
            Err(_) => Ok(()),
        }
    }
}

impl Host for WindowHost {
    fn show(&mut self, frame: &Frame, time: Duration) -> Result<ControlFlow<()>> {
        thread::sleep(self.pacer.wait(time, Instant::now()));
        let unseen = self.shared.frame().replace(frame.clone());
        if unseen.is_none() {
            _ = self.window.send_event(Message::FrameReady);
        }
        Ok(self.schedule.count_frame())
    }

    fn events(&mut self) -> Vec<Event> {
        let mut events =
            self.schedule.events(|key| _ = self.window.send_event(Message::Hotkey(key)));
        events.extend(self.events.try_iter());
        events
    }

    fn hung_up(&self) -> bool {
        self.shared.closed.load(Ordering::Relaxed)
    }

    fn out_of_input(&self) -> bool {
        false
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}
