pub enum Circuit {
    Closed,
    Open,
    Probing,
}

enum State {
    Closed { failures: u32 },
    Open { wait: u32 },
    HalfOpen,
}

pub struct CircuitBreaker {
    state: State,
}

impl CircuitBreaker {
    pub fn new() -> Self {
        Self {
            state: State::Closed { failures: 0 },
        }
    }

    pub fn view_circuit(&self) -> Circuit {
        match self.state {
            State::Closed { .. } => Circuit::Closed,
            State::Open { .. } => Circuit::Open,
            State::HalfOpen => Circuit::Probing,
        }
    }

    pub fn view_failures(&self) -> u32 {
        if let State::Closed { failures } = self.state {
            failures
        } else {
            0
        }
    }

    pub fn view_cooldown(&self) -> u32 {
        if let State::Open { wait } = self.state {
            wait
        } else {
            0
        }
    }

    pub fn call_succeeds(&mut self) -> Option<()> {
        if let State::Open { .. } = self.state {
            return None;
        }
        *self = Self::new();
        Some(())
    }

    pub fn call_fails(&mut self) -> Option<Circuit> {
        match &mut self.state {
            State::Open { .. } => return None,
            State::Closed { failures } if *failures < 2 => *failures += 1,
            state => *state = State::Open { wait: 2 },
        }
        Some(self.view_circuit())
    }

    pub fn tick(&mut self) -> Option<()> {
        let State::Open { wait } = &mut self.state else {
            return None;
        };
        *wait -= 1;
        if *wait == 0 {
            self.state = State::HalfOpen;
        }
        Some(())
    }
}
