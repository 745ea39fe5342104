//! A sound device that plays nothing aloud.

use std::{cell::Cell, time::Duration};

use kira::backend::{Backend, Renderer};

use crate::platform::Speaker;

const RATE: u32 = 22_050;

thread_local! {
    static IS_PLUGGED_IN: Cell<bool> = const { Cell::new(true) };
}

pub struct Tape(Option<Renderer>);

impl Tape {
    /// For the calling test alone.
    pub fn plug_in(is_plugged_in: bool) {
        IS_PLUGGED_IN.set(is_plugged_in);
    }

    /// What would be heard in the next `time`, left and right in turn.
    pub fn record(&mut self, time: Duration) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * (time.as_secs_f32() * RATE as f32) as usize];
        let renderer = self.0.as_mut().expect("kira starts a device that it has set up");
        renderer.on_start_processing();
        renderer.process(&mut samples, 2);
        samples
    }
}

impl Backend for Tape {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        IS_PLUGGED_IN.get().then_some((Self(None), RATE)).ok_or(())
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Speaker for Tape {
    fn is_lost(&self) -> bool {
        !IS_PLUGGED_IN.get()
    }
}
