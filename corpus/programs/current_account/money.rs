use std::ops::{Add, Neg};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money(pub i64);

const ZERO: Money = Money(0);

impl Add for Money {
    type Output = Money;

    fn add(self, o: Money) -> Money {
        Money(self.0 + o.0)
    }
}

impl Neg for Money {
    type Output = Money;

    fn neg(self) -> Money {
        Money(-self.0)
    }
}

#[derive(Default)]
pub struct CurrentAccount {
    balance: Money,
    overdraft: Money,
    frozen: bool,
}

impl CurrentAccount {
    pub fn deposit(&mut self, amount: Money) -> Option<()> {
        (ZERO < amount && amount <= Money(5000) && self.balance + amount <= Money(10_000)).then(
            || {
                self.balance = self.balance + amount;
                self.frozen &= self.balance < ZERO;
            },
        )
    }

    pub fn withdraw(&mut self, amount: Money) -> Option<Money> {
        (!self.frozen && ZERO < amount && amount <= self.balance + self.overdraft).then(|| {
            self.balance = self.balance + -amount;
            self.balance
        })
    }

    pub fn agree_overdraft(&mut self, limit: Money) -> Option<()> {
        (!self.frozen && matches!(limit, Money(0 | 200 | 500)) && self.balance >= -limit)
            .then(|| self.overdraft = limit)
    }

    pub fn charge_interest(&mut self) -> Option<()> {
        (self.balance < ZERO).then(|| {
            let charged = self.balance + Money(self.balance.0 / 10);
            self.balance = charged.max(-self.overdraft);
            self.frozen |= self.balance != charged;
        })
    }
}
