struct Config {
    rate: u16,
    burst: u16,
}

pub struct Limiter {
    config: Config,
    tokens: u16,
    admitted: u64,
}

impl Limiter {
    pub fn new() -> Self {
        Self {
            config: Config { rate: 2, burst: 6 },
            tokens: 3,
            admitted: 0,
        }
    }

    pub fn tick(&mut self) {
        for _ in 0..self.config.rate {
            if self.tokens < self.config.burst {
                self.tokens += 1;
            }
        }
    }

    pub fn admit(&mut self, weight: u16) -> Option<u16> {
        let left = self
            .tokens
            .checked_sub(weight)
            .filter(|_| weight > 0 && weight < 4)?;
        self.tokens = left;
        self.admitted += 1;
        Some(left)
    }
}
