#[derive(Clone, Copy, Default)]
pub enum Outcome {
    #[default]
    Playing,
    Held,
    Broken,
}

pub struct WrongTime;

#[derive(Default)]
pub struct TennisGame {
    server: usize,
    receiver: usize,
    outcome: Outcome,
}

macro_rules! side {
    ($name:ident, $me:ident, $other:ident, $win:ident) => {
        pub fn $name(&mut self) -> Result<Outcome, WrongTime> {
            match self.outcome {
                Outcome::Playing if self.$other == 4 => self.$other -= 1,
                Outcome::Playing if self.$me > self.$other.max(2) => self.outcome = Outcome::$win,
                Outcome::Playing => self.$me += 1,
                _ => return Err(WrongTime),
            }
            Ok(self.outcome)
        }
    };
}

impl TennisGame {
    side!(server_scores, server, receiver, Held);
    side!(receiver_scores, receiver, server, Broken);

    pub fn next_game(&mut self) -> Result<(), WrongTime> {
        if matches!(self.outcome, Outcome::Playing) {
            return Err(WrongTime);
        }
        std::mem::take(self);
        Ok(())
    }
}
