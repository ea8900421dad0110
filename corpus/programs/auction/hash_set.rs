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
    leader: Option<u32>,
    price: u32,
}

impl Auction {
    pub fn register(&mut self, paddle: u32) -> bool {
        self.stage == Stage::Bidding && self.bidders.insert(paddle)
    }

    pub fn retire(&mut self, paddle: u32) -> bool {
        self.leader != Some(paddle) && self.bidders.remove(&paddle)
    }

    pub fn bid(&mut self, paddle: u32, amount: u32) -> bool {
        let ok = self.stage == Stage::Bidding
            && self.bidders.contains(&paddle)
            && self.leader != Some(paddle)
            && (self.price + 5..=1000).contains(&amount);
        if ok {
            self.leader = Some(paddle);
            self.price = amount;
        }
        ok
    }

    pub fn hammer(&mut self) -> Result<Option<u32>, ()> {
        if self.stage != Stage::Bidding {
            return Err(());
        }
        self.leader = self.leader.filter(|_| self.price >= 50);
        self.stage = if self.leader.is_some() {
            Stage::Sold
        } else {
            Stage::Withdrawn
        };
        Ok(self.leader)
    }
}
