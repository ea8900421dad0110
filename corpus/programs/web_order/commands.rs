#[derive(Clone, Copy, Default)]
pub enum Stage {
    #[default]
    Basket,
    Placed,
    Paid,
    Shipped,
    Delivered,
    Cancelled,
}

enum Cmd {
    Add(i64),
    Remove,
    Voucher,
    Place,
    Pay(i64),
    Ship,
    Deliver,
    Cancel,
}

#[derive(Default)]
pub struct WebOrder {
    stage: Stage,
    items: i64,
    voucher: bool,
    due: i64,
    paid: i64,
}

impl WebOrder {
    fn run(&mut self, cmd: Cmd) -> bool {
        use Stage::*;
        match (self.stage, cmd) {
            (Basket, Cmd::Add(n)) if n > 0 && n <= 5 - self.items => self.items += n,
            (Basket, Cmd::Remove) if self.items > 0 => self.items -= 1,
            (Basket, Cmd::Voucher) if !self.voucher => self.voucher = true,
            (Basket, Cmd::Place) if self.items > 0 => {
                let percent = if self.voucher { 75 } else { 100 };
                self.due = self.items * 12 * percent / 100 + if self.items < 3 { 4 } else { 0 };
                self.stage = Placed;
            }
            (Placed, Cmd::Pay(n)) if n == self.due - self.paid => {
                (self.paid, self.stage) = (self.due, Paid)
            }
            (Placed, Cmd::Pay(n)) if n > 0 && n < self.due - self.paid => self.paid += n,
            (Paid, Cmd::Ship) => self.stage = Shipped,
            (Shipped, Cmd::Deliver) => self.stage = Delivered,
            (Placed | Paid, Cmd::Cancel) => (self.paid, self.stage) = (0, Cancelled),
            _ => return false,
        }
        true
    }

    pub fn add_items(&mut self, quantity: i64) -> bool {
        self.run(Cmd::Add(quantity))
    }

    pub fn remove_item(&mut self) -> bool {
        self.run(Cmd::Remove)
    }

    pub fn apply_voucher(&mut self) -> bool {
        self.run(Cmd::Voucher)
    }

    pub fn place(&mut self) -> Option<i64> {
        self.run(Cmd::Place).then_some(self.due)
    }

    pub fn pay(&mut self, amount: i64) -> bool {
        self.run(Cmd::Pay(amount))
    }

    pub fn ship(&mut self) -> bool {
        self.run(Cmd::Ship)
    }

    pub fn deliver(&mut self) -> bool {
        self.run(Cmd::Deliver)
    }

    pub fn cancel(&mut self) -> Option<i64> {
        let refund = self.paid;
        self.run(Cmd::Cancel).then_some(refund)
    }
}
