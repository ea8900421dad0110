#[derive(Clone, Copy, PartialEq)]
enum Status {
    Locked(u8),
    Ready,
    Blocked,
}

use Status::*;

pub struct SimCard {
    pin: u64,
    status: Status,
}

impl SimCard {
    pub fn new() -> Self {
        Self {
            pin: 1111,
            status: Locked(3),
        }
    }

    pub fn view_tries_left(&self) -> u8 {
        match self.status {
            Locked(n) => n,
            Ready => 3,
            Blocked => 0,
        }
    }

    pub fn view_unlocked(&self) -> bool {
        self.status == Ready
    }

    pub fn enter_pin(&mut self, guess: u64) -> Option<bool> {
        self.status = match self.status {
            Locked(_) if guess == self.pin => Ready,
            Locked(1) => Blocked,
            Locked(n) => Locked(n - 1),
            Ready | Blocked => return None,
        };
        Some(self.status == Ready)
    }

    pub fn change_pin(&mut self, fresh: u64) -> Option<()> {
        (self.status == Ready && fresh <= 9999 && fresh != self.pin).then(|| self.pin = fresh)
    }

    pub fn power_off(&mut self) {
        if let Ready = self.status {
            self.status = Locked(3);
        }
    }

    pub fn unblock(&mut self, key: u64) -> Option<()> {
        matches!((self.status, key), (Blocked, 80417263)).then(|| *self = Self::new())
    }
}
