#[derive(Clone, Copy, Default, PartialEq)]
pub enum Outcome {
    #[default]
    Playing,
    Held,
    Broken,
}

#[derive(Default)]
pub struct TennisGame {
    board: u8,
    outcome: Outcome,
}

impl TennisGame {
    pub fn view_server(&self) -> u8 {
        self.board >> 4
    }

    pub fn view_receiver(&self) -> u8 {
        self.board & 0xf
    }

    pub fn server_scores(&mut self) -> Result<Outcome, ()> {
        match self.board {
            _ if self.outcome != Outcome::Playing => return Err(()),
            0x34 => self.board = 0x33,
            0x30..=0x32 | 0x43 => self.outcome = Outcome::Held,
            _ => self.board += 0x10,
        }
        Ok(self.outcome)
    }

    pub fn receiver_scores(&mut self) -> Result<Outcome, ()> {
        match self.board.rotate_left(4) {
            _ if self.outcome != Outcome::Playing => return Err(()),
            0x34 => self.board = 0x33,
            0x30..=0x32 | 0x43 => self.outcome = Outcome::Broken,
            _ => self.board += 1,
        }
        Ok(self.outcome)
    }

    pub fn next_game(&mut self) -> Result<(), ()> {
        if self.outcome == Outcome::Playing {
            return Err(());
        }
        *self = Self::default();
        Ok(())
    }
}
