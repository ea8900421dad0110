#[derive(Default)]
pub struct CurrentAccount {
    balance: i128,
    overdraft: i128,
    frozen: bool,
    journal: Vec<(&'static str, i128)>,
}

impl CurrentAccount {
    fn post(&mut self, what: &'static str, change: i128) -> Result<i128, String> {
        let next = self.balance + change;
        if !(-self.overdraft..=10_000).contains(&next) {
            return Err(format!("{what} would leave {next}"));
        }
        self.journal.push((what, change));
        self.balance = next;
        Ok(next)
    }

    pub fn deposit(&mut self, amount: i64) -> Result<(), String> {
        if amount < 1 || amount > 5000 {
            return Err("bad amount".into());
        }
        if self.post("deposit", amount.into())? >= 0 {
            self.frozen = false;
        }
        Ok(())
    }

    pub fn withdraw(&mut self, amount: i64) -> Result<i128, String> {
        if self.frozen || amount < 1 {
            return Err("declined".into());
        }
        self.post("withdrawal", -i128::from(amount))
    }

    pub fn agree_overdraft(&mut self, limit: i64) -> Result<(), String> {
        match i128::from(limit) {
            l @ (0 | 200 | 500) if !self.frozen && self.balance + l >= 0 => Ok(self.overdraft = l),
            _ => Err("declined".into()),
        }
    }

    pub fn charge_interest(&mut self) -> Result<(), String> {
        if self.balance >= 0 {
            return Err("in credit".into());
        }
        if self.post("interest", self.balance / 10).is_err() {
            self.post("interest", -self.overdraft - self.balance)?;
            self.frozen = true;
        }
        Ok(())
    }
}
