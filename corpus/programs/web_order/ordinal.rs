#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u8)]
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
    items: u64,
    voucher: bool,
    due: u64,
    paid: u64,
}

impl WebOrder {
    fn advance(&mut self, to: Stage) -> bool {
        let next = self.stage as u8 + 1 == to as u8;
        if next {
            self.stage = to;
        }
        next
    }

    pub fn add_items(&mut self, quantity: u64) -> Option<()> {
        (self.stage == Stage::Basket && (1..6 - self.items).contains(&quantity))
            .then(|| self.items += quantity)
    }

    pub fn remove_item(&mut self) -> Option<()> {
        (self.stage == Stage::Basket && self.items > 0).then(|| self.items -= 1)
    }

    pub fn apply_voucher(&mut self) -> Option<()> {
        (self.stage == Stage::Basket && !self.voucher).then(|| self.voucher = true)
    }

    pub fn place(&mut self) -> Option<u64> {
        (self.items > 0 && self.advance(Stage::Placed)).then(|| {
            self.due =
                self.items * if self.voucher { 9 } else { 12 } + if self.items < 3 { 4 } else { 0 };
            self.due
        })
    }

    pub fn pay(&mut self, amount: u64) -> bool {
        if self.stage != Stage::Placed || amount == 0 || amount > self.due - self.paid {
            return false;
        }
        self.paid += amount;
        self.paid < self.due || self.advance(Stage::Paid)
    }

    pub fn ship(&mut self) -> bool {
        self.advance(Stage::Shipped)
    }

    pub fn deliver(&mut self) -> bool {
        self.advance(Stage::Delivered)
    }

    pub fn cancel(&mut self) -> Option<u64> {
        if !(1..=3).contains(&(self.stage as u8)) {
            return None;
        }
        self.stage = Stage::Cancelled;
        Some(std::mem::take(&mut self.paid))
    }
}
