#[derive(Default)]
pub struct CurrentAccount {
    balance: i32,
    overdraft: i32,
    frozen: bool,
}

type Reply<T> = Result<T, &'static str>;

impl CurrentAccount {
    pub fn deposit(&mut self, amount: i32) -> Reply<()> {
        if amount <= 0 || amount > 5000 {
            return Err("amount");
        }
        self.balance += amount;
        if self.balance > 10000 {
            return Err("uninsured");
        }
        if self.balance >= 0 {
            self.frozen = false;
        }
        Ok(())
    }

    pub fn withdraw(&mut self, amount: i32) -> Reply<i32> {
        if self.frozen || amount <= 0 || amount > self.balance + self.overdraft {
            return Err("declined");
        }
        self.balance -= amount;
        Ok(self.balance)
    }

    pub fn agree_overdraft(&mut self, limit: i32) -> Reply<()> {
        if self.frozen || (limit != 0 && limit != 200 && limit != 500) || self.balance + limit < 0 {
            return Err("declined");
        }
        self.overdraft = limit;
        Ok(())
    }

    pub fn charge_interest(&mut self) -> Reply<()> {
        if self.balance >= 0 {
            return Err("in credit");
        }
        self.balance += self.balance / 10;
        if self.balance < -self.overdraft {
            self.balance = -self.overdraft;
            self.frozen = true;
        }
        Ok(())
    }
}
