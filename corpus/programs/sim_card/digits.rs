fn digits(n: u32) -> Option<[u32; 4]> {
    (n < 10_000).then_some([n / 1000, n / 100 % 10, n / 10 % 10, n % 10])
}

pub struct SimCard {
    code: [u32; 4],
    tries_left: u32,
    unlocked: bool,
}

impl SimCard {
    pub fn new() -> Self {
        Self {
            code: [1; 4],
            tries_left: 3,
            unlocked: false,
        }
    }

    pub fn view_pin(&self) -> u32 {
        self.code.iter().fold(0, |n, d| n * 10 + d)
    }

    pub fn enter_pin(&mut self, guess: u32) -> Option<bool> {
        if self.unlocked || self.tries_left == 0 {
            return None;
        }
        self.tries_left -= 1;
        if digits(guess) == Some(self.code) {
            self.unlocked = true;
            self.tries_left = 3;
        }
        Some(self.unlocked)
    }

    pub fn change_pin(&mut self, fresh: u32) -> bool {
        match digits(fresh) {
            Some(code) if self.unlocked && code != self.code => {
                self.code = code;
                true
            }
            _ => false,
        }
    }

    pub fn power_off(&mut self) {
        self.unlocked = false;
    }

    pub fn unblock(&mut self, key: u32) -> bool {
        let ok = self.tries_left == 0 && key == 80417263;
        if ok {
            *self = Self::new();
        }
        ok
    }
}
