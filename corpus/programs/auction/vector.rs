#[derive(Default)]
pub enum Stage {
    #[default]
    Bidding,
    Sold,
    Withdrawn,
}

pub enum Error {
    Closed,
    Known,
    Unknown,
    Leading,
    Amount,
}

#[derive(Default)]
pub struct Auction {
    stage: Stage,
    bidders: Vec<u64>,
    leader: Option<u64>,
    price: u64,
}

impl Auction {
    fn open(&self) -> Result<(), Error> {
        match self.stage {
            Stage::Bidding => Ok(()),
            _ => Err(Error::Closed),
        }
    }

    fn trailing(&self, paddle: u64) -> Result<usize, Error> {
        if self.leader == Some(paddle) {
            return Err(Error::Leading);
        }
        self.bidders
            .iter()
            .position(|&p| p == paddle)
            .ok_or(Error::Unknown)
    }

    pub fn register(&mut self, paddle: u64) -> Result<(), Error> {
        self.open()?;
        if self.bidders.contains(&paddle) {
            return Err(Error::Known);
        }
        self.bidders.push(paddle);
        Ok(())
    }

    pub fn retire(&mut self, paddle: u64) -> Result<(), Error> {
        let i = self.trailing(paddle)?;
        self.bidders.swap_remove(i);
        Ok(())
    }

    pub fn bid(&mut self, paddle: u64, amount: u64) -> Result<(), Error> {
        self.open()?;
        self.trailing(paddle)?;
        if amount > 1000 || amount < self.price + 5 {
            return Err(Error::Amount);
        }
        self.leader.replace(paddle);
        self.price = amount;
        Ok(())
    }

    pub fn hammer(&mut self) -> Result<Option<u64>, Error> {
        self.open()?;
        if self.price < 50 {
            self.stage = Stage::Withdrawn;
            self.leader = None;
        } else {
            self.stage = Stage::Sold;
        }
        Ok(self.leader)
    }
}
