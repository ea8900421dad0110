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

#[derive(Default)]
pub struct WebOrder {
    stage: Stage,
    items: u16,
    voucher: bool,
    due: u16,
    paid: u16,
}

const RULES: [fn(&WebOrder, u16) -> u16; 3] = [
    |o, _| o.items * 12,
    |o, sum| if o.voucher { sum * 3 / 4 } else { sum },
    |o, sum| if o.items < 3 { sum + 4 } else { sum },
];

impl WebOrder {
    pub fn add_items(&mut self, quantity: u16) -> Option<()> {
        (self.stage == Stage::Basket && quantity > 0 && quantity <= 5 - self.items)
            .then(|| self.items += quantity)
    }

    pub fn remove_item(&mut self) -> Option<()> {
        (self.stage == Stage::Basket && self.items > 0).then(|| self.items -= 1)
    }

    pub fn apply_voucher(&mut self) -> Option<()> {
        (self.stage == Stage::Basket && !self.voucher).then(|| self.voucher = true)
    }

    pub fn place(&mut self) -> Option<u16> {
        let (Stage::Basket, 1..) = (self.stage, self.items) else {
            return None;
        };
        self.due = RULES.iter().fold(0, |sum, rule| rule(self, sum));
        self.stage = Stage::Placed;
        Some(self.due)
    }

    pub fn pay(&mut self, amount: u16) -> Option<()> {
        (self.stage == Stage::Placed && amount > 0 && amount <= self.due - self.paid).then(|| {
            self.paid += amount;
            if self.paid == self.due {
                self.stage = Stage::Paid
            }
        })
    }

    pub fn ship(&mut self) -> Option<()> {
        (self.stage == Stage::Paid).then(|| self.stage = Stage::Shipped)
    }

    pub fn deliver(&mut self) -> Option<()> {
        (self.stage == Stage::Shipped).then(|| self.stage = Stage::Delivered)
    }

    pub fn cancel(&mut self) -> Option<u16> {
        matches!(self.stage, Stage::Placed | Stage::Paid).then(|| {
            self.stage = Stage::Cancelled;
            std::mem::take(&mut self.paid)
        })
    }
}
