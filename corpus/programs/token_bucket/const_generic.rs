pub struct Bucket<const BURST: u32> {
    tokens: u32,
    admitted: u64,
}

pub type TokenBucket = Bucket<6>;

impl<const BURST: u32> Bucket<BURST> {
    pub fn new() -> Self {
        Self {
            tokens: BURST / 2,
            admitted: 0,
        }
    }

    pub fn tick(&mut self) {
        self.tokens = std::cmp::min(BURST, self.tokens + 2);
    }

    pub fn admit(&mut self, weight: u32) -> Result<u32, u32> {
        match weight {
            1..=3 if weight <= self.tokens => {
                self.tokens -= weight;
                self.admitted += 1;
                Ok(self.tokens)
            }
            _ => Err(self.tokens),
        }
    }
}
