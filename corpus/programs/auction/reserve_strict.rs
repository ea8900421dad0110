const RESERVE: i64 = 50;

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
    bidders: Vec<i64>,
    leader: Option<i64>,
    price: i64,
}

impl Auction {
    fn knows(&self, paddle: i64) -> bool {
        self.bidders.iter().any(|b| *b == paddle)
    }

    pub fn register(&mut self, paddle: i64) -> Option<()> {
        (self.stage == Stage::Bidding && !self.knows(paddle)).then(|| self.bidders.push(paddle))
    }

    pub fn retire(&mut self, paddle: i64) -> Option<()> {
        (self.knows(paddle) && self.leader != Some(paddle))
            .then(|| self.bidders.retain(|b| *b != paddle))
    }

    pub fn bid(&mut self, paddle: i64, amount: i64) -> Option<()> {
        (self.stage == Stage::Bidding
            && self.knows(paddle)
            && self.leader != Some(paddle)
            && amount - self.price >= 5
            && amount <= 1000)
            .then(|| (self.leader, self.price) = (Some(paddle), amount))
    }

    pub fn hammer(&mut self) -> Result<Option<i64>, String> {
        if self.stage != Stage::Bidding {
            return Err("already closed".to_owned());
        }
        if self.price > RESERVE {
            self.stage = Stage::Sold;
        } else {
            self.stage = Stage::Withdrawn;
            self.leader = None;
        }
        Ok(self.leader)
    }
}
