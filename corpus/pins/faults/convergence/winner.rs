#[derive(Debug, Clone)]
pub struct Generated0Machine {
    pub count_1: u64,
}

impl Generated0Machine {
    pub fn new() -> Self {
        Self { count_1: 0 }
    }

    pub fn step_2(&mut self, _flag: bool, count_v2: u64) -> Result<(), &'static str> {
        if self.count_1 + self.count_1 > 0 {
            self.count_1 = 5;
        } else {
            self.count_1 += count_v2;
        }
        Ok(())
    }
}
