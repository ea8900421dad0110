#[derive(Clone, Copy)]
pub enum Circuit {
    Closed,
    Open,
    Probing,
}

const TABLE: [[Option<usize>; 3]; 6] = [
    [Some(0), Some(1), None],
    [Some(0), Some(2), None],
    [Some(0), Some(3), None],
    [None, None, Some(4)],
    [None, None, Some(5)],
    [Some(0), Some(3), None],
];

#[derive(Default)]
pub struct CircuitBreaker {
    row: usize,
}

impl CircuitBreaker {
    fn fire(&mut self, event: usize) -> Option<()> {
        self.row = TABLE[self.row][event]?;
        Some(())
    }

    pub fn view_circuit(&self) -> Circuit {
        match self.row {
            0..=2 => Circuit::Closed,
            3 | 4 => Circuit::Open,
            _ => Circuit::Probing,
        }
    }

    pub fn view_failures(&self) -> u8 {
        [0, 1, 2, 0, 0, 0][self.row]
    }

    pub fn view_cooldown(&self) -> u8 {
        [0, 0, 0, 2, 1, 0][self.row]
    }

    pub fn call_succeeds(&mut self) -> Option<()> {
        self.fire(0)
    }

    pub fn call_fails(&mut self) -> Option<Circuit> {
        self.fire(1).map(|()| self.view_circuit())
    }

    pub fn tick(&mut self) -> Option<()> {
        self.fire(2)
    }
}
