#[derive(Default, PartialEq)]
enum Standing {
    #[default]
    Good,
    Frozen,
}

#[derive(Default)]
pub struct CurrentAccount {
    balance: i32,
    floor: i32,
    standing: Standing,
}

impl CurrentAccount {
    pub fn view_overdraft(&self) -> u32 {
        self.floor.unsigned_abs()
    }

    pub fn view_frozen(&self) -> bool {
        self.standing == Standing::Frozen
    }

    pub fn deposit(&mut self, amount: i32) -> bool {
        match (amount, self.balance.saturating_add(amount)) {
            (1..=5000, b @ 0..=10_000) => (self.balance, self.standing) = (b, Standing::Good),
            (1..=5000, b @ ..=-1) => self.balance = b,
            _ => return false,
        }
        true
    }

    pub fn withdraw(&mut self, amount: i32) -> Option<i32> {
        let (next, wrapped) = self.balance.overflowing_sub(amount);
        if self.view_frozen() || amount.signum() != 1 || wrapped || next < self.floor {
            return None;
        }
        self.balance = next;
        Some(next)
    }

    pub fn agree_overdraft(&mut self, limit: i32) -> bool {
        match (limit, &self.standing) {
            (0 | 200 | 500, Standing::Good) if -limit <= self.balance => self.floor = -limit,
            _ => return false,
        }
        true
    }

    pub fn charge_interest(&mut self) -> bool {
        match self.balance + self.balance / 10 {
            0.. => return false,
            b if b < self.floor => (self.balance, self.standing) = (self.floor, Standing::Frozen),
            b => self.balance = b,
        }
        true
    }
}
