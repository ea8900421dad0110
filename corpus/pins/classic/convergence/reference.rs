#[derive(Debug, Clone)]
pub struct Generated0Machine {
    pub boiler_count: u64,
}

impl Generated0Machine {
    pub fn new() -> Self {
        Self { boiler_count: 0 }
    }

    pub fn load_boiler(&mut self) -> Result<(), &'static str> {
        let saved_boiler_count = self.boiler_count;
        self.boiler_count += 1;
        if self.boiler_count > 6 {
            self.boiler_count = saved_boiler_count;
            return Err("guard on boiler_count");
        }
        Ok(())
    }
}
