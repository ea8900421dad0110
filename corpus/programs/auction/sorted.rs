#[derive(Default, PartialEq)]
pub enum Stage {
    #[default]
    Bidding,
    Sold,
    Withdrawn,
}

#[derive(Default)]
pub struct Lot {
    stage: Stage,
    bidders: Vec<u16>,
    leader: Option<u16>,
    price: u16,
}

impl Lot {
    pub fn register(&mut self, paddle: u16) -> Option<()> {
        let at = self.bidders.binary_search(&paddle).err()?;
        (self.stage == Stage::Bidding).then(|| self.bidders.insert(at, paddle))
    }

    pub fn retire(&mut self, paddle: u16) -> Option<()> {
        let at = self.bidders.binary_search(&paddle).ok()?;
        (self.leader != Some(paddle)).then(|| {
            self.bidders.remove(at);
        })
    }

    pub fn bid(&mut self, paddle: u16, amount: u16) -> Option<()> {
        self.bidders.binary_search(&paddle).ok()?;
        let valid = amount <= 1000 && amount.saturating_sub(self.price) >= 5;
        (valid && self.stage == Stage::Bidding && self.leader.map_or(true, |l| l != paddle))
            .then(|| (self.leader, self.price) = (Some(paddle), amount))
    }

    pub fn hammer(&mut self) -> Result<Option<u16>, ()> {
        (self.stage, self.leader) = match (&self.stage, self.price) {
            (Stage::Bidding, 0..=49) => (Stage::Withdrawn, None),
            (Stage::Bidding, _) => (Stage::Sold, self.leader),
            _ => return Err(()),
        };
        Ok(self.leader)
    }
}
