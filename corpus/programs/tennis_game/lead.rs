#[derive(Clone, Copy, Default, PartialEq)]
pub enum Outcome {
    #[default]
    Playing,
    Held,
    Broken,
}

#[derive(Default)]
pub struct TennisGame {
    server: u16,
    receiver: u16,
    outcome: Outcome,
}

impl TennisGame {
    fn score(&mut self, serving: bool) -> Option<Outcome> {
        if self.outcome != Outcome::Playing {
            return None;
        }
        let (mine, theirs, win) = if serving {
            (&mut self.server, self.receiver, Outcome::Held)
        } else {
            (&mut self.receiver, self.server, Outcome::Broken)
        };
        if *mine >= 3 && *mine > theirs {
            self.outcome = win;
        } else {
            *mine += 1;
        }
        Some(self.outcome)
    }

    pub fn server_scores(&mut self) -> Option<Outcome> {
        self.score(true)
    }

    pub fn receiver_scores(&mut self) -> Option<Outcome> {
        self.score(false)
    }

    pub fn next_game(&mut self) -> Option<()> {
        (self.outcome != Outcome::Playing).then(|| *self = Self::default())
    }
}
