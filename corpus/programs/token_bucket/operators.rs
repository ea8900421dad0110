use std::ops::SubAssign;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Tokens(pub u64);

impl SubAssign for Tokens {
    fn sub_assign(&mut self, rhs: Self) {
        self.0 -= rhs.0;
    }
}

pub enum Denied {
    BadWeight,
    Short { by: u64 },
}

pub struct TokenBucket {
    tokens: Tokens,
    admitted: u64,
}

impl TokenBucket {
    pub fn new() -> Self {
        Self {
            tokens: Tokens(3),
            admitted: 0,
        }
    }

    pub fn tick(&mut self) {
        self.tokens = Tokens((self.tokens.0 + 2).clamp(0, 6));
    }

    pub fn admit(&mut self, weight: Tokens) -> Result<Tokens, Denied> {
        if weight < Tokens(1) || weight > Tokens(3) {
            Err(Denied::BadWeight)
        } else if weight > self.tokens {
            Err(Denied::Short {
                by: weight.0 - self.tokens.0,
            })
        } else {
            self.tokens -= weight;
            self.admitted += 1;
            Ok(self.tokens)
        }
    }
}
