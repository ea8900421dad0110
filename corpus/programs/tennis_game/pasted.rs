#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Playing,
    Held,
    Broken,
}

use Outcome::*;

pub struct TennisGame {
    server: u32,
    receiver: u32,
    outcome: Outcome,
}

impl TennisGame {
    pub fn new() -> Self {
        Self {
            server: 0,
            receiver: 0,
            outcome: Playing,
        }
    }

    pub fn server_scores(&mut self) -> Option<Outcome> {
        match (self.outcome, self.server, self.receiver) {
            (Held | Broken, ..) => return None,
            (_, _, 4) => self.receiver = 3,
            (_, s, r) if s >= 3 && s > r => self.outcome = Held,
            _ => self.server += 1,
        }
        Some(self.outcome)
    }

    pub fn receiver_scores(&mut self) -> Option<Outcome> {
        match (self.outcome, self.server, self.receiver) {
            (Held | Broken, ..) => return None,
            (_, 4, _) => self.server = 3,
            (_, s, r) if r >= 3 && r >= s => self.outcome = Broken,
            _ => self.receiver += 1,
        }
        Some(self.outcome)
    }

    pub fn next_game(&mut self) -> bool {
        let over = self.outcome != Playing;
        if over {
            *self = Self::new();
        }
        over
    }
}
