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

    pub fn enter_pin(&mut self, guess: u64) -> Option<bool> {
        if self.unlocked || self.tries_left < 1 {
            None
        } else if guess as u16 == self.pin {
            self.tries_left = 3;
            self.unlocked = true;
            Some(true)
        } else {
            self.tries_left -= 1;
            Some(false)
        }
    }

    pub fn change_pin(&mut self, fresh: u64) -> Option<()> {
        (self.unlocked && fresh <= 9999 && fresh as u16 != self.pin)
            .then(|| self.pin = fresh as u16)
    }

    pub fn power_off(&mut self) {
        self.unlocked = false;
    }

    pub fn unblock(&mut self, key: u64) -> Option<()> {
        (self.tries_left == 0 && key == 80417263).then(|| *self = Self::new())
    }
}
