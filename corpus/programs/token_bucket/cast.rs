pub struct TokenBucket {
    tokens: u8,
    admitted: u64,
}

impl TokenBucket {
    pub fn new() -> Self {
        Self {
            tokens: 3,
            admitted: 0,
        }
    }

    pub fn tick(&mut self) {
        self.tokens = u8::min(self.tokens + 2, 6);
    }

    pub fn admit(&mut self, weight: u64) -> Result<u64, ()> {
        let cost = weight as u8;
        if cost < 1 || cost > self.tokens.min(3) {
            return Err(());
        }
        self.tokens -= cost;
        self.admitted += 1;
        Ok(self.tokens.into())
    }
}
