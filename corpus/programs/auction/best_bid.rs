use std::collections::BTreeSet;

pub enum Stage {
    Bidding,
    Sold,
    Withdrawn,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Paddle(pub u64);

#[derive(Default)]
pub struct Auction {
    closed: bool,
    bidders: BTreeSet<Paddle>,
    best: Option<(Paddle, u16)>,
}

impl Auction {
    pub fn view_price(&self) -> u16 {
        self.best.map_or(0, |(_, price)| price)
    }

    pub fn view_leader(&self) -> Option<Paddle> {
        self.best
            .and_then(|(who, price)| (!self.closed || price >= 50).then_some(who))
    }

    pub fn view_stage(&self) -> Stage {
        match (self.closed, self.view_price()) {
            (false, _) => Stage::Bidding,
            (true, 50..) => Stage::Sold,
            _ => Stage::Withdrawn,
        }
    }

    pub fn register(&mut self, paddle: Paddle) -> bool {
        !self.closed && self.bidders.insert(paddle)
    }

    pub fn retire(&mut self, paddle: Paddle) -> bool {
        self.view_leader() != Some(paddle) && self.bidders.take(&paddle).is_some()
    }

    pub fn bid(&mut self, paddle: Paddle, amount: u16) -> Option<()> {
        self.bidders.get(&paddle)?;
        let raise = amount.checked_sub(self.view_price())?;
        (!self.closed && raise >= 5 && amount <= 1000 && self.view_leader() != Some(paddle))
            .then(|| self.best = Some((paddle, amount)))
    }

    pub fn hammer(&mut self) -> Result<Option<Paddle>, &'static str> {
        if std::mem::replace(&mut self.closed, true) {
            Err("closed")
        } else {
            Ok(self.view_leader())
        }
    }
}
