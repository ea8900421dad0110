#[derive(Clone, Copy, Default, PartialEq)]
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

const PRICE: [[u8; 6]; 2] = [[0, 16, 28, 36, 48, 60], [0, 13, 22, 27, 36, 45]];

#[derive(Default)]
pub struct WebOrder {
    stage: Stage,
    items: usize,
    voucher: bool,
    paid: u8,
}

impl WebOrder {
    pub fn view_due(&self) -> u8 {
        if self.stage == Basket {
            0
        } else {
            PRICE[self.voucher as usize][self.items]
        }
    }

    fn go(&mut self, from: &[Stage], to: Stage) -> Option<()> {
        from.contains(&self.stage).then(|| self.stage = to)
    }

    pub fn add_items(&mut self, quantity: usize) -> Option<()> {
        self.items = self
            .items
            .checked_add(quantity)
            .filter(|&n| self.stage == Basket && n > self.items && n < 6)?;
        Some(())
    }

    pub fn remove_item(&mut self) -> Option<()> {
        (self.stage == Basket && self.items > 0).then(|| self.items -= 1)
    }

    pub fn apply_voucher(&mut self) -> Option<()> {
        (self.stage == Basket && !self.voucher).then(|| self.voucher = true)
    }

    pub fn place(&mut self) -> Option<u8> {
        self.items.checked_sub(1)?;
        self.go(&[Basket], Placed).map(|_| self.view_due())
    }

    pub fn pay(&mut self, amount: u8) -> Option<()> {
        if self.stage != Placed || amount == 0 {
            return None;
        }
        if (self.view_due() - self.paid).checked_sub(amount)? == 0 {
            self.stage = Paid;
        }
        self.paid += amount;
        Some(())
    }

    pub fn ship(&mut self) -> Option<()> {
        self.go(&[Paid], Shipped)
    }

    pub fn deliver(&mut self) -> Option<()> {
        self.go(&[Shipped], Delivered)
    }

    pub fn cancel(&mut self) -> Option<u8> {
        self.go(&[Placed, Paid], Cancelled)
            .map(|_| std::mem::take(&mut self.paid))
    }
}
