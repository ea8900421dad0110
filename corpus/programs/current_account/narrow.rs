#[derive(Default)]
pub struct CurrentAccount {
    balance: i16,
    overdraft: i16,
    frozen: bool,
}

impl CurrentAccount {
    pub fn deposit(&mut self, amount: i16) -> bool {
        if !(1..=5000).contains(&amount) || self.balance + amount > 10_000 {
            return false;
        }
        self.balance += amount;
        self.frozen &= self.balance < 0;
        true
    }

    pub fn withdraw(&mut self, amount: i16) -> Option<i16> {
        if self.frozen || amount < 1 || amount > self.balance + self.overdraft {
            return None;
        }
        self.balance -= amount;
        Some(self.balance)
    }

    pub fn agree_overdraft(&mut self, limit: i16) -> bool {
        if self.frozen || ![0, 200, 500].contains(&limit) || self.balance < -limit {
            return false;
        }
        self.overdraft = limit;
        true
    }

    pub fn charge_interest(&mut self) -> bool {
        if self.balance >= 0 {
            return false;
        }
        let charged = self.balance * 11 / 10;
        self.frozen |= charged < -self.overdraft;
        self.balance = charged.max(-self.overdraft);
        true
    }
}
