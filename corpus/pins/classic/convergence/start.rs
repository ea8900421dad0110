#[derive(Debug, Clone)]
pub struct Generated2Machine {
    pub count_1: u64,
    pub slot_2: Option<u64>,
}

impl Generated2Machine {
    pub fn new() -> Self {
        Self { count_1: 0, slot_2: None }
    }

    pub fn step_2(&mut self, count: u64) -> Result<(), &'static str> {
        self.slot_2 = Some(count);
        Ok(())
    }
}
