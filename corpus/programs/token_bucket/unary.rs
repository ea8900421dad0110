pub struct TokenBucket {
    bits: u8,
    admitted: u64,
}

impl TokenBucket {
    pub fn new() -> Self {
        Self {
            bits: 0b111,
            admitted: 0,
        }
    }

    pub fn view_tokens(&self) -> u32 {
        self.bits.count_ones()
    }

    pub fn tick(&mut self) {
        self.bits = (self.bits << 2 | 0b11) & 0x3f;
    }

    pub fn admit(&mut self, weight: u32) -> Option<u32> {
        if !matches!(weight, 1 | 2 | 3) || self.bits >> (weight - 1) == 0 {
            return None;
        }
        self.bits >>= weight;
        self.admitted += 1;
        Some(self.bits.count_ones())
    }
}
