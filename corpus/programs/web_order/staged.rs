#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Basket,
    Placed,
    Paid,
    Shipped,
    Delivered,
    Cancelled,
}

pub enum Error {
    Stage(Stage),
    Quantity,
}

#[derive(Default)]
pub struct WebOrder {
    stage: Stage,
    items: u32,
    voucher: bool,
    due: u32,
    paid: u32,
}

impl WebOrder {
    fn at(&self, stage: Stage, ok: bool) -> Result<(), Error> {
        if self.stage != stage {
            Err(Error::Stage(self.stage))
        } else if !ok {
            Err(Error::Quantity)
        } else {
            Ok(())
        }
    }

    pub fn add_items(&mut self, quantity: u32) -> Result<(), Error> {
        self.at(Stage::Basket, (1..=5 - self.items).contains(&quantity))?;
        self.items += quantity;
        Ok(())
    }

    pub fn remove_item(&mut self) -> Result<(), Error> {
        self.at(Stage::Basket, self.items > 0)
            .map(|_| self.items -= 1)
    }

    pub fn apply_voucher(&mut self) -> Result<(), Error> {
        self.at(Stage::Basket, !self.voucher)
            .map(|_| self.voucher = true)
    }

    pub fn place(&mut self) -> Result<u32, Error> {
        self.at(Stage::Basket, self.items > 0)?;
        self.due =
            self.items * if self.voucher { 9 } else { 12 } + if self.items < 3 { 4 } else { 0 };
        self.stage = Stage::Placed;
        Ok(self.due)
    }

    pub fn pay(&mut self, amount: u32) -> Result<(), Error> {
        self.at(Stage::Placed, amount > 0 && amount <= self.due - self.paid)?;
        self.paid += amount;
        if self.paid == self.due {
            self.stage = Stage::Paid;
        }
        Ok(())
    }

    pub fn ship(&mut self) -> Result<(), Error> {
        self.at(Stage::Paid, true)
            .map(|_| self.stage = Stage::Shipped)
    }

    pub fn deliver(&mut self) -> Result<(), Error> {
        self.at(Stage::Shipped, true)
            .map(|_| self.stage = Stage::Delivered)
    }

    pub fn cancel(&mut self) -> Result<u32, Error> {
        self.at(Stage::Placed, true)
            .or(self.at(Stage::Paid, true))?;
        self.stage = Stage::Cancelled;
        Ok(std::mem::take(&mut self.paid))
    }
}
