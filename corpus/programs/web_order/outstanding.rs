pub enum Stage {
    Basket,
    Placed,
    Paid,
    Shipped,
    Delivered,
    Cancelled,
}

#[derive(Default)]
enum Order {
    #[default]
    Open,
    Owing(u64),
    Sent {
        arrived: bool,
    },
    Void,
}

#[derive(Default)]
pub struct WebOrder {
    order: Order,
    items: u64,
    voucher: bool,
    due: u64,
}

impl WebOrder {
    pub fn view_stage(&self) -> Stage {
        match self.order {
            Order::Open => Stage::Basket,
            Order::Owing(0) => Stage::Paid,
            Order::Owing(_) => Stage::Placed,
            Order::Sent { arrived: false } => Stage::Shipped,
            Order::Sent { .. } => Stage::Delivered,
            Order::Void => Stage::Cancelled,
        }
    }

    pub fn view_paid(&self) -> u64 {
        match self.order {
            Order::Owing(left) => self.due - left,
            Order::Sent { .. } => self.due,
            _ => 0,
        }
    }

    fn open(&mut self) -> Option<&mut Self> {
        matches!(self.order, Order::Open).then_some(self)
    }

    pub fn add_items(&mut self, quantity: u64) -> Option<()> {
        self.open()
            .filter(|o| quantity > 0 && quantity <= 5 - o.items)
            .map(|o| o.items += quantity)
    }

    pub fn remove_item(&mut self) -> Option<()> {
        self.open().filter(|o| o.items > 0).map(|o| o.items -= 1)
    }

    pub fn apply_voucher(&mut self) -> Option<()> {
        self.open().filter(|o| !o.voucher).map(|o| o.voucher = true)
    }

    pub fn place(&mut self) -> Option<u64> {
        let o = self.open().filter(|o| o.items > 0)?;
        o.due = o.items * (12 - 3 * u64::from(o.voucher)) + 4 * u64::from(o.items < 3);
        o.order = Order::Owing(o.due);
        Some(o.due)
    }

    pub fn pay(&mut self, amount: u64) -> bool {
        match &mut self.order {
            Order::Owing(left) if (1..=*left).contains(&amount) => *left -= amount,
            _ => return false,
        }
        true
    }

    pub fn ship(&mut self) -> Option<()> {
        matches!(self.order, Order::Owing(0)).then(|| self.order = Order::Sent { arrived: false })
    }

    pub fn deliver(&mut self) -> bool {
        match self.order {
            Order::Sent { ref mut arrived } => !std::mem::replace(arrived, true),
            _ => false,
        }
    }

    pub fn cancel(&mut self) -> Option<u64> {
        let Order::Owing(left) = self.order else {
            return None;
        };
        self.order = Order::Void;
        Some(self.due - left)
    }
}
