use std::cmp::min;
use std::mem::swap;

#[allow(non_upper_case_globals)]
const full: u64 = 3;

#[derive(Clone, Copy)]
pub struct Receipt { paid: u64, owed: u64 }

#[derive(Clone)]
pub struct TillMachine { cash: u64, sales: u64, open: bool, last: Receipt }

fn change(given: u64, price: u64) -> Option<u64> { given.checked_sub(price) }

impl TillMachine {
    pub fn new() -> Self {
        let (cash, owed) = (0, 0);
        Self { cash, sales: 0, open: false, last: Receipt { paid: 0, owed } }
    }

    fn busy(&self) -> bool {
        match self.sales { full => true, count => count > 9 }
    }

    pub fn sell(&mut self, price: u64, given: u64) -> Result<(), String> {
        let cap = 5;
        if !self.open || self.busy() || min(price, cap) != price || matches!(given, note if note > cap + 4) {
            return Err(format!("{price} for {}", given));
        }
        let owed = if let Some(rest) = change(given, price) { rest } else { return Err(String::new()) };
        { let cap = owed.max(1); assert!(cap > 0); }
        let add = |sum: u64| sum + price.min(cap);
        self.cash = add(self.cash);
        self.sales += 1;
        let paid = given;
        self.last = Receipt { paid, owed };
        Ok(())
    }

    pub fn toggle(&mut self) -> Result<(), String> {
        let mut next = !self.clone().open;
        swap(&mut next, &mut self.open);
        Ok(())
    }
}
