#[derive(Default)]
pub struct Account {
    available: u32,
    overdraft: u32,
    frozen: bool,
}

impl Account {
    pub fn view_balance(&self) -> i64 {
        i64::from(self.available) - i64::from(self.overdraft)
    }

    pub fn deposit(&mut self, amount: u32) -> Option<()> {
        if amount == 0 || amount > 5000 || self.available + amount > 10_000 + self.overdraft {
            return None;
        }
        self.available += amount;
        self.frozen = self.frozen && self.available < self.overdraft;
        Some(())
    }

    pub fn withdraw(&mut self, amount: u32) -> Option<i64> {
        if self.frozen || amount == 0 {
            return None;
        }
        self.available = self.available.checked_sub(amount)?;
        Some(self.view_balance())
    }

    pub fn agree_overdraft(&mut self, limit: u32) -> Option<()> {
        if self.frozen || !matches!(limit, 0 | 200 | 500) {
            return None;
        }
        self.available = (self.available + limit).checked_sub(self.overdraft)?;
        self.overdraft = limit;
        Some(())
    }

    pub fn charge_interest(&mut self) -> Option<()> {
        let debt = self
            .overdraft
            .checked_sub(self.available)
            .filter(|&d| d > 0)?;
        self.frozen |= debt / 10 > self.available;
        self.available = self.available.saturating_sub(debt / 10);
        Some(())
    }
}
