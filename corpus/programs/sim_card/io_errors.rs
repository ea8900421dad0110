use std::io::{Error, ErrorKind, Result};

fn allow(ok: bool) -> Result<()> {
    if ok {
        Ok(())
    } else {
        Err(Error::from(ErrorKind::PermissionDenied))
    }
}

pub struct Card {
    secret: usize,
    attempts: usize,
    open: bool,
}

impl Card {
    pub fn new() -> Card {
        Card {
            secret: 1111,
            attempts: 3,
            open: false,
        }
    }

    pub fn enter_pin(&mut self, guess: usize) -> Result<bool> {
        allow(!self.open).and(allow(self.attempts > 0))?;
        (self.open, self.attempts) = if guess == self.secret {
            (true, 3)
        } else {
            (false, self.attempts - 1)
        };
        Ok(self.open)
    }

    pub fn change_pin(&mut self, fresh: usize) -> Result<()> {
        allow(self.open && fresh < 10usize.pow(4) && fresh != self.secret)
            .map(|_| self.secret = fresh)
    }

    pub fn power_off(&mut self) -> Result<()> {
        self.open = false;
        Ok(())
    }

    pub fn unblock(&mut self, key: usize) -> Result<()> {
        allow(self.attempts == 0 && key == 80417263).map(|_| *self = Card::new())
    }
}
