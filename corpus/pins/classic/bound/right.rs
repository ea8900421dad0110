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
        ensure(!self.queue_2.is_empty())?;
        self.queue_2.truncate((self.queue_2.len() as u64 - 1) as usize);
        if self.count_1 >= 2 {
            self.queue_2 = saved_queue_2;
            return Err("guard on count_1");
        }
        Ok(())
    }

    pub fn step_3(&mut self, count: u64) -> Result<(), &'static str> {
        let saved_count_1 = self.count_1;
        ensure(count <= 3)?;
        self.count_1 = 2;
        if self.count_1 >= 2 && !self.queue_2.is_empty() {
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

fn ensure(condition: bool) -> Result<(), &'static str> {
    condition.then_some(()).ok_or("refused")
}
