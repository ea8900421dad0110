pub enum SimError {
    Locked,
    Unlocked,
    Blocked,
    BadPin,
    BadKey,
}

pub struct SimCard {
    pin: u16,
    tries_left: u8,
    unlocked: bool,
}

impl SimCard {
    pub fn new() -> Self {
        Self {
            pin: 1111,
            tries_left: 3,
            unlocked: false,
        }
    }

    pub fn enter_pin(&mut self, guess: u32) -> Result<bool, SimError> {
        if self.unlocked {
            return Err(SimError::Unlocked);
        }
        let left = self.tries_left.checked_sub(1).ok_or(SimError::Blocked)?;
        self.unlocked = guess == u32::from(self.pin);
        self.tries_left = if self.unlocked { 3 } else { left };
        Ok(self.unlocked)
    }

    pub fn change_pin(&mut self, fresh: u32) -> Result<(), SimError> {
        if !self.unlocked {
            return Err(SimError::Locked);
        }
        self.pin = u16::try_from(fresh)
            .ok()
            .filter(|&p| p < 10_000 && p != self.pin)
            .ok_or(SimError::BadPin)?;
        Ok(())
    }

    pub fn power_off(&mut self) {
        self.unlocked = false;
    }

    pub fn unblock(&mut self, key: u32) -> Result<(), SimError> {
        if (self.tries_left, key) != (0, 80_417_263) {
            return Err(SimError::BadKey);
        }
        *self = Self::new();
        Ok(())
    }
}
