pub struct TokenBucket {
    debt: usize,
    admitted: usize,
}

impl Default for TokenBucket {
    fn default() -> Self {
        Self {
            debt: 3,
            admitted: 0,
        }
    }
}

impl TokenBucket {
    pub fn view_tokens(&self) -> usize {
        6 - self.debt
    }

    pub fn tick(&mut self) {
        self.debt = self.debt.saturating_sub(2);
    }

    pub fn admit(&mut self, weight: usize) -> Result<usize, String> {
        if weight == 0 || weight > 3 || self.debt + weight > 6 {
            return Err(format!("cannot admit {weight}"));
        }
        self.debt += weight;
        self.admitted += 1;
        Ok(self.view_tokens())
    }
}
