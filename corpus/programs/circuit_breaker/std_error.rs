use std::{error::Error, fmt};

#[derive(Debug)]
pub struct Rejected;

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rejected")
    }
}

impl Error for Rejected {}

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Clone, PartialEq)]
pub enum Circuit {
    Closed,
    Open,
    Probing,
}

pub struct CircuitBreaker {
    circuit: Circuit,
    failures: usize,
    cooldown: usize,
}

impl CircuitBreaker {
    pub fn new() -> Self {
        Self {
            circuit: Circuit::Closed,
            failures: 0,
            cooldown: 0,
        }
    }

    fn expect_open(&self, open: bool) -> Result<()> {
        if (self.circuit == Circuit::Open) != open {
            return Err(Box::new(Rejected));
        }
        Ok(())
    }

    pub fn call_succeeds(&mut self) -> Result<()> {
        self.expect_open(false)?;
        *self = Self::new();
        Ok(())
    }

    pub fn call_fails(&mut self) -> Result<Circuit> {
        self.expect_open(false)?;
        self.failures += 1;
        if self.failures >= 3 || self.circuit == Circuit::Probing {
            *self = Self {
                circuit: Circuit::Open,
                cooldown: 2,
                ..Self::new()
            };
        }
        Ok(self.circuit.clone())
    }

    pub fn tick(&mut self) -> Result<()> {
        self.expect_open(true)?;
        self.cooldown -= 1;
        if self.cooldown == 0 {
            self.circuit = Circuit::Probing;
        }
        Ok(())
    }
}
