pub struct Generated0Machine {
    pub count_1_v2: u64,
}

impl Generated0Machine {
    pub fn new() -> Self {
        Self { count_1_v2: 0 }
    }

    pub fn step_2(&mut self, _flag: bool, count: u64) -> Result<(), &'static str> {
        if self.count_1_v2 + count > 1 {
            self.count_1_v2 = 5;
        } else {
            self.count_1_v2 += count;
        }
        Ok(())
    }
}
