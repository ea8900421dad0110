#[derive(Clone, Copy)]
pub enum Circuit {
    Closed,
    Open,
    Probing,
}

enum Event {
    Success,
    Failure,
    Tick,
}

pub struct CircuitBreaker {
    circuit: Circuit,
    failures: i32,
    cooldown: i32,
}

impl CircuitBreaker {
    pub fn new() -> Self {
        Self {
            circuit: Circuit::Closed,
            failures: 0,
            cooldown: 0,
        }
    }

    fn on(&mut self, event: Event) -> Result<Circuit, Event> {
        use {Circuit::*, Event::*};
        (self.circuit, self.failures, self.cooldown) = match (self.circuit, event) {
            (Closed | Probing, Success) => (Closed, 0, 0),
            (Closed, Failure) if self.failures < 2 => (Closed, self.failures + 1, 0),
            (Closed | Probing, Failure) => (Open, 0, 2),
            (Open, Tick) if self.cooldown > 1 => (Open, 0, self.cooldown - 1),
            (Open, Tick) => (Probing, 0, 0),
            (_, other) => return Err(other),
        };
        Ok(self.circuit)
    }

    pub fn call_succeeds(&mut self) -> bool {
        self.on(Event::Success).is_ok()
    }

    pub fn call_fails(&mut self) -> Option<Circuit> {
        self.on(Event::Failure).ok()
    }

    pub fn tick(&mut self) -> bool {
        self.on(Event::Tick).is_ok()
    }
}
