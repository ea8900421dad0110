#[derive(Clone, Copy, Default, PartialEq)]
pub enum Outcome {
    #[default]
    Playing,
    Held,
    Broken,
}

#[derive(Default)]
pub struct TennisGame {
    server: u8,
    receiver: u8,
    outcome: Outcome,
}

fn wins(me: &mut u8, other: &mut u8) -> bool {
    if *other == 4 {
        *other = 3;
    } else if *me >= 3 && me > other {
        return true;
    } else {
        *me += 1;
    }
    false
}

impl TennisGame {
    pub fn server_scores(&mut self) -> Option<Outcome> {
        if self.outcome != Outcome::Playing {
            return None;
        }
        if wins(&mut self.server, &mut self.receiver) {
            self.outcome = Outcome::Held;
        }
        Some(self.outcome)
    }

    pub fn receiver_scores(&mut self) -> Option<Outcome> {
        if self.outcome != Outcome::Playing {
            return None;
        }
        if wins(&mut self.receiver, &mut self.server) {
            self.outcome = Outcome::Broken;
        }
        Some(self.outcome)
    }

    pub fn next_game(&mut self) -> bool {
        self.outcome != Outcome::Playing && {
            *self = Self::default();
            true
        }
    }
}
