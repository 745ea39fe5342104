//! The turn timer, which a GM can start, pause and force.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// For a whole turn. With 0 there is no timer.
    pub seconds: u32,
    pub left: Option<f32>,
    pub is_paused: bool,
    /// What the turn had `left` when a question out of turn interrupted it.
    interrupted: Option<Option<f32>>,
}

impl Clock {
    pub fn new(seconds: u32) -> Self {
        let left = (seconds > 0).then_some(seconds as f32);
        Self { seconds, left, is_paused: false, interrupted: None }
    }

    /// For a new turn.
    pub fn wind(&mut self) {
        *self = Self { is_paused: self.is_paused, ..Self::new(self.seconds) };
    }

    /// Gives a question out of turn time of its own, so that it takes none from the turn.
    pub fn interrupt(&mut self) {
        self.interrupted.get_or_insert(self.left);
        self.left = Self::new(self.seconds).left;
    }

    /// Goes back to the turn's time.
    pub fn resume(&mut self) {
        self.left = self.interrupted.take().unwrap_or(self.left);
    }

    /// With this turn's time used up.
    pub fn forced(self) -> Self {
        Self { left: Some(0.0), is_paused: false, ..self }
    }

    pub fn is_running(self) -> bool {
        self.left.is_some() && !self.is_paused
    }

    /// "1:05".
    pub fn face(self) -> Option<String> {
        let whole = self.left?.ceil() as u32;
        Some(format!(
            "{}:{:02}{}",
            whole / 60,
            whole % 60,
            if self.is_paused { " paused" } else { "" }
        ))
    }
}
