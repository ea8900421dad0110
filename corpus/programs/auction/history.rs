use std::collections::HashSet;

#[derive(Default, PartialEq)]
pub enum Stage {
    #[default]
    Bidding,
    Sold,
    Withdrawn,
}

struct Bid {
    paddle: usize,
    amount: usize,
}

#[derive(Default)]
pub struct Auction {
    stage: Stage,
    bidders: HashSet<usize>,
    bids: Vec<Bid>,
}

impl Auction {
    pub fn view_price(&self) -> usize {
        self.bids.last().map_or(0, |b| b.amount)
    }

    pub fn view_leader(&self) -> Option<usize> {
        match self.stage {
            Stage::Withdrawn => None,
            _ => self.bids.last().map(|b| b.paddle),
        }
    }

    pub fn register(&mut self, paddle: usize) -> bool {
        self.stage == Stage::Bidding && self.bidders.insert(paddle)
    }

    pub fn retire(&mut self, paddle: usize) -> bool {
        self.view_leader() != Some(paddle) && self.bidders.remove(&paddle)
    }

    pub fn bid(&mut self, paddle: usize, amount: usize) -> bool {
        if self.stage != Stage::Bidding
            || !self.bidders.contains(&paddle)
            || self.view_leader() == Some(paddle)
            || amount < self.view_price() + 5
            || amount > 1000
        {
            return false;
        }
        self.bids.push(Bid { paddle, amount });
        true
    }

    pub fn hammer(&mut self) -> Result<Option<usize>, ()> {
        self.stage = match self.stage {
            Stage::Bidding if self.view_price() >= 50 => Stage::Sold,
            Stage::Bidding => Stage::Withdrawn,
            _ => return Err(()),
        };
        Ok(self.view_leader())
    }
}
