//! A turnstile that conforms to turnstile.speckdl.

const COIN_BOX: u64 = 1000;

#[derive(Debug, PartialEq)]
pub enum Refusal {
    AlreadyPaid,
    CoinBoxFull,
    NotPaid,
}

pub struct TurnstileMachine {
    pub locked: bool,
    pub coins: u64,
    pub entries: u64,
}

impl TurnstileMachine {
    pub fn new() -> Self {
        Self {
            locked: true,
            coins: 0,
            entries: 0,
        }
    }

    pub fn coin(&mut self) -> Result<(), Refusal> {
        if !self.locked {
            return Err(Refusal::AlreadyPaid);
        }
        if self.coins >= COIN_BOX {
            return Err(Refusal::CoinBoxFull);
        }
        self.locked = false;
        self.coins += 1;
        Ok(())
    }

    pub fn push(&mut self) -> Result<(), Refusal> {
        if self.locked {
            return Err(Refusal::NotPaid);
        }
        self.locked = true;
        self.entries += 1;
        Ok(())
    }
}
