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
        self.tokens = (self.tokens + 2).min(6);
    }

    pub fn admit(&mut self, weight: u8) -> Option<u8> {
        if !(1..=3).contains(&weight) {
            return None;
        }
        self.tokens = self.tokens.checked_sub(weight)?;
        self.admitted += 1;
        Some(self.tokens)
    }
}
