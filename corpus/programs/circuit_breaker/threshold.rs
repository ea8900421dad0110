#[derive(Clone, Copy, PartialEq)]
pub enum Circuit {
    Closed,
    Open,
    Probing,
}

const THRESHOLD: u32 = 3;

pub struct CircuitBreaker {
    circuit: Circuit,
    failures: u32,
    cooldown: u32,
}

impl CircuitBreaker {
    pub fn new() -> Self {
        Self {
            circuit: Circuit::Closed,
            failures: 0,
            cooldown: 0,
        }
    }

    pub fn call_succeeds(&mut self) -> bool {
        let allowed = self.circuit != Circuit::Open;
        if allowed {
            *self = Self::new();
        }
        allowed
    }

    pub fn call_fails(&mut self) -> Option<Circuit> {
        if self.circuit == Circuit::Open {
            return None;
        }
        self.failures = (self.failures + 1) % THRESHOLD;
        if self.failures == 0 {
            self.circuit = Circuit::Open;
            self.cooldown = 2;
        }
        Some(self.circuit)
    }

    pub fn tick(&mut self) -> bool {
        let Some(left) = self.cooldown.checked_sub(1) else {
            return false;
        };
        self.cooldown = left;
        if left == 0 {
            self.circuit = Circuit::Probing;
        }
        true
    }
}
