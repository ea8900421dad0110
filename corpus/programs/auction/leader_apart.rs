use std::collections::BTreeSet;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    #[default]
    Bidding,
    Sold,
    Withdrawn,
}

#[derive(Default)]
pub struct Auction {
    stage: Stage,
    others: BTreeSet<u64>,
    leader: Option<u64>,
    price: u64,
}

impl Auction {
    pub fn view_bidders(&self) -> BTreeSet<u64> {
        self.others.iter().copied().chain(self.leader).collect()
    }

    pub fn register(&mut self, paddle: u64) -> bool {
        self.stage == Stage::Bidding && self.leader != Some(paddle) && self.others.insert(paddle)
    }

    pub fn retire(&mut self, paddle: u64) -> bool {
        self.others.remove(&paddle)
    }

    pub fn bid(&mut self, paddle: u64, amount: u64) -> bool {
        if self.stage != Stage::Bidding
            || amount < self.price + 5
            || amount > 1000
            || !self.others.remove(&paddle)
        {
            return false;
        }
        self.others.extend(self.leader.replace(paddle));
        self.price = amount;
        true
    }

    pub fn hammer(&mut self) -> Result<Option<u64>, Stage> {
        if self.stage != Stage::Bidding {
            return Err(self.stage);
        }
        self.stage = Stage::Sold;
        if self.price < 50 {
            self.stage = Stage::Withdrawn;
            if let Some(loser) = self.leader.take() {
                self.others.insert(loser);
            }
        }
        Ok(self.leader)
    }
}
