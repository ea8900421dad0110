#[derive(Clone, Copy, Default, PartialEq)]
pub enum Outcome {
    #[default]
    Playing,
    Held,
    Broken,
}

#[derive(Clone, Copy, Default)]
pub struct Game {
    server: i8,
    receiver: i8,
    outcome: Outcome,
}

impl Game {
    fn mirror(self) -> Self {
        Game {
            server: self.receiver,
            receiver: self.server,
            ..self
        }
    }

    fn point(self, win: Outcome) -> Option<Self> {
        use std::cmp::Ordering::*;
        (self.outcome == Outcome::Playing).then(|| match self.server.cmp(&self.receiver) {
            Less if self.receiver == 4 => Game {
                receiver: 3,
                ..self
            },
            Greater if self.server >= 3 => Game {
                outcome: win,
                ..self
            },
            _ => Game {
                server: self.server + 1,
                ..self
            },
        })
    }

    pub fn server_scores(&mut self) -> Option<Outcome> {
        *self = self.point(Outcome::Held)?;
        Some(self.outcome)
    }

    pub fn receiver_scores(&mut self) -> Option<Outcome> {
        *self = self.mirror().point(Outcome::Broken).map(Self::mirror)?;
        Some(self.outcome)
    }

    pub fn next_game(&mut self) -> Option<()> {
        (self.outcome != Outcome::Playing).then(|| *self = Game::default())
    }
}
