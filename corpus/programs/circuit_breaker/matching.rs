#[derive(Clone, Copy, Default, PartialEq)]
pub enum Circuit {
    #[default]
    Closed,
    Open,
    Probing,
}

#[derive(Default)]
pub struct CircuitBreaker {
    circuit: Circuit,
    failures: u8,
    cooldown: u8,
}

impl CircuitBreaker {
    pub fn call_succeeds(&mut self) -> bool {
        if self.circuit == Circuit::Open {
            return false;
        }
        *self = Self::default();
        true
    }

    pub fn call_fails(&mut self) -> Option<Circuit> {
        match (self.circuit, self.failures) {
            (Circuit::Open, _) => return None,
            (Circuit::Probing, _) | (_, 2) => {
                *self = Self {
                    circuit: Circuit::Open,
                    failures: 0,
                    cooldown: 2,
                }
            }
            _ => self.failures += 1,
        }
        Some(self.circuit)
    }

    pub fn tick(&mut self) -> bool {
        match self.cooldown {
            0 => return false,
            1 => self.circuit = Circuit::Probing,
            _ => {}
        }
        self.cooldown -= 1;
        true
    }
}
