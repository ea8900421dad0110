#[derive(Default)]
pub struct CurrentAccount {
    balance: i64,
    overdraft: i64,
    frozen: bool,
}

impl CurrentAccount {
    fn headroom(&self) -> i64 {
        self.balance + self.overdraft
    }

    pub fn deposit(&mut self, amount: i64) -> Option<()> {
        (amount > 0 && amount <= 5000 && self.balance + amount <= 10000).then(|| {
            self.balance += amount;
            self.frozen &= self.balance < 0;
        })
    }

    pub fn withdraw(&mut self, amount: i64) -> Option<i64> {
        (!self.frozen && (1..=self.headroom()).contains(&amount)).then(|| {
            self.balance -= amount;
            self.balance
        })
    }

    pub fn agree_overdraft(&mut self, limit: i64) -> Option<()> {
        (!self.frozen && [0, 200, 500].iter().any(|&l| l == limit) && self.balance + limit >= 0)
            .then(|| self.overdraft = limit)
    }

    pub fn charge_interest(&mut self) -> Option<()> {
        (self.balance < 0).then(|| {
            self.balance += self.balance.div_euclid(10);
            if self.headroom() < 0 {
                self.balance = -self.overdraft;
                self.frozen = true;
            }
        })
    }
}
