pub enum Circuit {
    Closed,
    Open,
    Probing,
}

#[derive(Default)]
pub struct Breaker {
    failures: u8,
    timer: Option<u8>,
}

impl Breaker {
    pub fn view_circuit(&self) -> Circuit {
        match self.timer {
            None => Circuit::Closed,
            Some(0) => Circuit::Probing,
            Some(_) => Circuit::Open,
        }
    }

    pub fn view_cooldown(&self) -> u8 {
        self.timer.unwrap_or_default()
    }

    fn blocked(&self) -> bool {
        self.timer.is_some_and(|t| t > 0)
    }

    pub fn call_succeeds(&mut self) -> bool {
        if self.blocked() {
            return false;
        }
        self.timer.take();
        self.failures = 0;
        true
    }

    pub fn call_fails(&mut self) -> Option<Circuit> {
        if self.blocked() {
            return None;
        }
        self.failures += 1;
        if self.timer.is_some() || self.failures == 3 {
            self.failures = 0;
            self.timer = Some(2);
        }
        Some(self.view_circuit())
    }

    pub fn tick(&mut self) -> bool {
        self.timer
            .as_mut()
            .filter(|t| **t > 0)
            .map(|t| *t -= 1)
            .is_some()
    }
}
