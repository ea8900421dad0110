#[derive(Default, PartialEq)]
pub enum Stage {
    #[default]
    Basket,
    Placed,
    Paid,
    Shipped,
    Delivered,
    Cancelled,
}

use Stage::*;

#[derive(Default)]
pub struct WebOrder {
    stage: Stage,
    items: u8,
    voucher: bool,
    due: u8,
    paid: u8,
}

impl WebOrder {
    pub fn add_items(&mut self, quantity: u8) -> Option<()> {
        (self.stage == Basket && quantity > 0 && quantity <= 5 - self.items)
            .then(|| self.items += quantity)
    }

    pub fn remove_item(&mut self) -> Option<()> {
        (self.stage == Basket && self.items > 0).then(|| self.items -= 1)
    }

    pub fn apply_voucher(&mut self) -> bool {
        self.stage == Basket && !std::mem::replace(&mut self.voucher, true)
    }

    pub fn place(&mut self) -> Option<u8> {
        if self.stage != Basket || self.items == 0 {
            return None;
        }
        let gross = self.items * 12 + if self.items < 3 { 4 } else { 0 };
        self.due = gross - if self.voucher { gross >> 2 } else { 0 };
        self.stage = Placed;
        Some(self.due)
    }

    pub fn pay(&mut self, amount: u8) -> bool {
        if self.stage != Placed || amount == 0 || amount > self.due - self.paid {
            return false;
        }
        self.paid += amount;
        self.stage = if self.paid < self.due { Placed } else { Paid };
        true
    }

    pub fn ship(&mut self) -> Option<()> {
        (self.stage == Paid).then(|| self.stage = Shipped)
    }

    pub fn deliver(&mut self) -> Option<()> {
        (self.stage == Shipped).then(|| self.stage = Delivered)
    }

    pub fn cancel(&mut self) -> Option<u8> {
        let (Placed | Paid) = self.stage else {
            return None;
        };
        self.stage = Cancelled;
        Some(std::mem::take(&mut self.paid))
    }
}
