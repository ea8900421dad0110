const TRIES: i32 = 3;

pub struct SimCard {
    pin: i64,
    tries_left: i32,
    unlocked: bool,
}

impl SimCard {
    pub fn new() -> Self {
        Self {
            pin: 1111,
            tries_left: TRIES,
            unlocked: false,
        }
    }

    pub fn enter_pin(&mut self, guess: i64) -> Result<bool, String> {
        if self.unlocked || self.tries_left <= 0 {
            return Err("not now".to_string());
        }
        self.unlocked = guess == self.pin;
        self.tries_left = if self.unlocked {
            TRIES
        } else {
            self.tries_left - 1
        };
        Ok(self.unlocked)
    }

    pub fn change_pin(&mut self, fresh: i64) -> Result<(), String> {
        if !self.unlocked || !(0..10000).contains(&fresh) || fresh == self.pin {
            return Err("bad PIN".into());
        }
        self.pin = fresh;
        Ok(())
    }

    pub fn power_off(&mut self) {
        self.unlocked = false;
    }

    pub fn unblock(&mut self, key: i64) -> Result<(), String> {
        if self.tries_left != 0 || key != 80417263 {
            return Err(String::from("bad key"));
        }
        self.tries_left = TRIES;
        Ok(())
    }
}
