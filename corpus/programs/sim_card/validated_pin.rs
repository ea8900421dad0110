#[derive(Clone, Copy, PartialEq)]
pub struct Pin(u64);

impl Default for Pin {
    fn default() -> Self {
        Pin(1111)
    }
}

impl TryFrom<u64> for Pin {
    type Error = ();

    fn try_from(n: u64) -> Result<Self, ()> {
        if n > 9999 {
            Err(())
        } else {
            Ok(Pin(n))
        }
    }
}

#[derive(Default)]
pub struct SimCard {
    pin: Pin,
    misses: u8,
    unlocked: bool,
}

impl SimCard {
    pub fn view_tries_left(&self) -> u8 {
        3 - self.misses
    }

    pub fn enter_pin(&mut self, guess: u64) -> Result<bool, ()> {
        if self.unlocked || self.misses >= 3 {
            return Err(());
        }
        self.unlocked = Pin::try_from(guess) == Ok(self.pin);
        self.misses = if self.unlocked { 0 } else { self.misses + 1 };
        Ok(self.unlocked)
    }

    pub fn change_pin(&mut self, fresh: u64) -> Result<(), ()> {
        let fresh: Pin = fresh.try_into()?;
        if !self.unlocked || fresh == self.pin {
            return Err(());
        }
        self.pin = fresh;
        Ok(())
    }

    pub fn power_off(&mut self) {
        self.unlocked = false;
    }

    pub fn unblock(&mut self, key: u64) -> Result<(), ()> {
        if self.misses < 3 || key != 80417263 {
            return Err(());
        }
        *self = Self::default();
        Ok(())
    }
}
