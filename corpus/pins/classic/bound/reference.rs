#[derive(Debug, Clone)]
pub struct Generated1Machine {
    pub count_1: u64,
    pub queue_2: Vec<u64>,
}

impl Generated1Machine {
    pub fn new() -> Self {
        Self { count_1: 0, queue_2: Vec::new() }
    }

    pub fn step_1(&mut self, count: u64) -> Result<(), &'static str> {
        let saved_count_1 = self.count_1;
        self.count_1 = self.count_1 / 2;
        if self.queue_2.len() as u64 >= 3 {
            self.count_1 = saved_count_1;
            return Err("guard on queue_2");
        }
        self.queue_2.push(count);
        Ok(())
    }

    pub fn step_2(&mut self) -> Result<(), &'static str> {
        let saved_queue_2 = self.queue_2.clone();
        if self.queue_2.len() as u64 <= 0 {
            return Err("guard on queue_2");
        }
        let count: u64 = self.queue_2.len() as u64 - 1;
        self.queue_2.truncate(count as usize);
        if self.count_1 >= 2 {
            self.queue_2 = saved_queue_2;
            return Err("guard on count_1");
        }
        Ok(())
    }

    pub fn step_3(&mut self, count: u64) -> Result<(), &'static str> {
        let saved_count_1 = self.count_1;
        if count > 3 {
            return Err("guard on count");
        }
        if self.count_1 + 2 > 2 {
            self.count_1 = 2;
        } else {
            self.count_1 += 2;
        }
        if self.count_1 >= 2 && self.queue_2.len() as u64 > 0 {
            if self.queue_2.len() as u64 >= 3 {
                self.count_1 = saved_count_1;
                return Err("guard on queue_2");
            }
            self.queue_2.push(count);
        } else {
            self.count_1 += 1;
            if self.count_1 > 2 {
                self.count_1 = saved_count_1;
                return Err("guard on count_1");
            }
        }
        Ok(())
    }
}
