#[derive(Clone, Copy, Default)]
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
    trips: u8,
}

impl CircuitBreaker {
    fn trip(&mut self) {
        self.circuit = Circuit::Open;
        self.failures = 0;
        self.cooldown = 2 << (self.trips / 2).min(3);
        self.trips = self.trips.saturating_add(1);
    }

    pub fn call_succeeds(&mut self) -> Result<(), u8> {
        if let Circuit::Open = self.circuit {
            return Err(self.cooldown);
        }
        *self = Default::default();
        Ok(())
    }

    pub fn call_fails(&mut self) -> Result<Circuit, u8> {
        match self.circuit {
            Circuit::Open => return Err(self.cooldown),
            Circuit::Closed if self.failures < 2 => self.failures += 1,
            _ => self.trip(),
        }
        Ok(self.circuit)
    }

    pub fn tick(&mut self) -> Result<(), u8> {
        if self.cooldown == 0 {
            return Err(0);
        }
        self.cooldown -= 1;
        if self.cooldown == 0 {
            self.circuit = Circuit::Probing;
        }
        Ok(())
    }
}
