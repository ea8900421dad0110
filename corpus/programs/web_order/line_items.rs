#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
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
pub struct Order {
    stage: Stage,
    cart: Vec<usize>,
    voucher: bool,
    due: usize,
    paid: usize,
}

impl Order {
    pub fn view_items(&self) -> usize {
        self.cart.len()
    }

    pub fn add_items(&mut self, quantity: usize) -> bool {
        if self.stage > Stage::Basket || quantity == 0 || quantity > 5 - self.cart.len() {
            return false;
        }
        self.cart.extend(std::iter::repeat(12).take(quantity));
        true
    }

    pub fn remove_item(&mut self) -> bool {
        self.stage == Stage::Basket && self.cart.pop().is_some()
    }

    pub fn apply_voucher(&mut self) -> bool {
        self.stage == Stage::Basket && !std::mem::replace(&mut self.voucher, true)
    }

    pub fn place(&mut self) -> Option<usize> {
        if self.stage > Stage::Basket || self.cart.is_empty() {
            return None;
        }
        let goods: usize = self.cart.iter().sum();
        let discount = if self.voucher { goods / 4 } else { 0 };
        self.due = goods - discount + if self.cart.len() < 3 { 4 } else { 0 };
        self.stage = Stage::Placed;
        Some(self.due)
    }

    pub fn pay(&mut self, amount: usize) -> bool {
        if self.stage != Stage::Placed || amount == 0 || amount > self.due - self.paid {
            return false;
        }
        self.paid += amount;
        if self.paid >= self.due {
            self.stage = Stage::Paid;
        }
        true
    }

    pub fn ship(&mut self) -> Option<()> {
        (self.stage == Stage::Paid).then(|| self.stage = Stage::Shipped)
    }

    pub fn deliver(&mut self) -> Option<()> {
        (self.stage == Stage::Shipped).then(|| self.stage = Stage::Delivered)
    }

    pub fn cancel(&mut self) -> Option<usize> {
        if !(Stage::Placed..=Stage::Paid).contains(&self.stage) {
            return None;
        }
        self.stage = Stage::Cancelled;
        Some(std::mem::take(&mut self.paid))
    }
}
