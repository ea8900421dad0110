#[derive(Clone, Copy, Default)]
enum Tier {
    #[default]
    Basic = 0,
    Plus = 200,
    Gold = 500,
}

pub enum Declined {
    Frozen,
    Amount(i64),
    InCredit,
}

#[derive(Default)]
pub struct CurrentAccount {
    balance: i64,
    tier: Tier,
    frozen: bool,
}

impl CurrentAccount {
    pub fn view_overdraft(&self) -> i64 {
        self.tier as i64
    }

    fn active(&self) -> Result<(), Declined> {
        if self.frozen {
            Err(Declined::Frozen)
        } else {
            Ok(())
        }
    }

    pub fn deposit(&mut self, amount: i64) -> Result<(), Declined> {
        if amount <= 0 || amount > 5000.min(10_000 - self.balance) {
            return Err(Declined::Amount(amount));
        }
        self.balance += amount;
        if !self.balance.is_negative() {
            self.frozen = false;
        }
        Ok(())
    }

    pub fn withdraw(&mut self, amount: i64) -> Result<i64, Declined> {
        self.active()?;
        self.balance = self
            .balance
            .checked_sub(amount)
            .filter(|b| amount > 0 && *b >= -self.view_overdraft())
            .ok_or(Declined::Amount(amount))?;
        Ok(self.balance)
    }

    pub fn agree_overdraft(&mut self, limit: i64) -> Result<(), Declined> {
        self.active()?;
        self.tier = [Tier::Basic, Tier::Plus, Tier::Gold]
            .into_iter()
            .find(|&t| t as i64 == limit && self.balance + limit >= 0)
            .ok_or(Declined::Amount(limit))?;
        Ok(())
    }

    pub fn charge_interest(&mut self) -> Result<(), Declined> {
        if self.balance >= 0 {
            return Err(Declined::InCredit);
        }
        self.balance -= self.balance.abs() / 10;
        if -self.balance > self.view_overdraft() {
            self.balance = -self.view_overdraft();
            self.frozen = true;
        }
        Ok(())
    }
}
