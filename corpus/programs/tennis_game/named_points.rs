#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Playing,
    Held,
    Broken,
}

#[derive(Clone, Copy)]
enum Call {
    Love,
    Fifteen,
    Thirty,
    Forty,
    Advantage,
}

use Call::*;

fn rally(won: Call, lost: Call) -> Option<(Call, Call)> {
    Some(match (won, lost) {
        (Love, _) => (Fifteen, lost),
        (Fifteen, _) => (Thirty, lost),
        (Thirty, _) => (Forty, lost),
        (Forty, Forty) => (Advantage, Forty),
        (Forty, Advantage) => (Forty, Forty),
        _ => return None,
    })
}

pub struct TennisGame {
    a: Call,
    b: Call,
    outcome: Outcome,
}

impl TennisGame {
    pub fn new() -> Self {
        Self {
            a: Love,
            b: Love,
            outcome: Outcome::Playing,
        }
    }

    pub fn view_server(&self) -> u8 {
        self.a as u8
    }

    pub fn view_receiver(&self) -> u8 {
        self.b as u8
    }

    fn live(&self) -> Option<()> {
        (self.outcome == Outcome::Playing).then_some(())
    }

    pub fn server_scores(&mut self) -> Option<Outcome> {
        self.live()?;
        match rally(self.a, self.b) {
            Some(next) => (self.a, self.b) = next,
            None => self.outcome = Outcome::Held,
        }
        Some(self.outcome)
    }

    pub fn receiver_scores(&mut self) -> Option<Outcome> {
        self.live()?;
        match rally(self.b, self.a) {
            Some(next) => (self.b, self.a) = next,
            None => self.outcome = Outcome::Broken,
        }
        Some(self.outcome)
    }

    pub fn next_game(&mut self) -> Option<()> {
        self.live().is_none().then(|| *self = Self::new())
    }
}
