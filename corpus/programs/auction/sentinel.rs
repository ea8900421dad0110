use std::collections::HashSet;

#[derive(Default, PartialEq)]
pub enum Stage {
    #[default]
    Bidding,
    Sold,
    Withdrawn,
}

#[derive(Default)]
pub struct Auction {
    stage: Stage,
    bidders: HashSet<u32>,
    top: u32,
    price: u32,
}

impl Auction {
    pub fn view_leader(&self) -> Option<u32> {
        (self.top != 0).then_some(self.top)
    }

    pub fn register(&mut self, paddle: u32) -> bool {
        self.stage == Stage::Bidding && self.bidders.insert(paddle)
    }

    pub fn retire(&mut self, paddle: u32) -> bool {
        paddle != self.top && self.bidders.remove(&paddle)
    }

    pub fn bid(&mut self, paddle: u32, amount: u32) -> Option<()> {
        (self.stage == Stage::Bidding
            && paddle != self.top
            && self.bidders.contains(&paddle)
            && amount >= self.price + 5
            && amount <= 1000)
            .then(|| (self.top, self.price) = (paddle, amount))
    }

    pub fn hammer(&mut self) -> Result<Option<u32>, ()> {
        if self.stage != Stage::Bidding {
            return Err(());
        }
        (self.stage, self.top) = if self.price >= 50 {
            (Stage::Sold, self.top)
        } else {
            (Stage::Withdrawn, 0)
        };
        Ok(self.view_leader())
    }
}
