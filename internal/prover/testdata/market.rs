use std::collections::*;
#[derive(Clone, Copy)]
pub struct Bid {
    who: u64,
    price: u64,
}
#[derive(Default)]
pub struct MarketMachine {
    bids: Vec<Bid>,
    expiry: HashMap<u64, u64>,
    clock: u64,
}
impl MarketMachine {
    pub fn new() -> Self {
        Self::default()
    }
    pub fn place(&mut self, who: u64, price: u64) -> Result<(), ()> {
        if !self.expiry.contains_key(&who) || price == 0 || price > 99 || self.bids.len() == 4 {
            return Err(());
        }
        self.bids.push(Bid { who, price });
        Ok(())
    }
    pub fn join(&mut self, who: u64) -> Result<(), ()> {
        if self.expiry.contains_key(&who) {
            return Err(());
        }
        self.expiry.insert(who, self.clock + 2);
        Ok(())
    }
    pub fn withdraw(&mut self, who: u64) -> Result<(), ()> {
        self.bids.retain(|b| b.who != who);
        Ok(())
    }
    pub fn shift(&mut self) -> Result<u64, ()> {
        if self.bids.is_empty() {
            return Err(());
        }
        Ok(self.bids.remove(0).price)
    }
    pub fn tick(&mut self) -> Result<(), ()> {
        if self.clock >= 100 {
            return Err(());
        }
        self.clock += 1;
        let c = self.clock;
        self.expiry.retain(|_, e| *e > c);
        Ok(())
    }
    pub fn best(&mut self) -> Result<u64, ()> {
        self.bids.iter().map(|b| b.price).max().ok_or(())
    }
    pub fn count(&mut self, who: u64) -> Result<u64, ()> {
        Ok(self.bids.iter().filter(|b| b.who == who).count() as u64)
    }
}
