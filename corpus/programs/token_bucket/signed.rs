pub struct TokenBucket {
    tokens: i64,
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
        if self.tokens < 6 {
            self.tokens += 2;
        }
    }

    pub fn admit(&mut self, weight: i64) -> Option<i64> {
        (weight >= 1 && weight <= 3 && self.tokens - weight >= 0).then(|| {
            self.tokens -= weight;
            self.admitted += 1;
            self.tokens
        })
    }
}
