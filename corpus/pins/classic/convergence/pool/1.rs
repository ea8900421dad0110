#[derive(Debug, Clone)]
pub struct Generated0Machine {
    pub boiler_count: u64,
}

impl Generated0Machine {
    pub fn new() -> Self {
        Self { boiler_count: 0 }
    }

    pub fn unload_boiler(&mut self) -> Result<(), &'static str> {
        Ok(())
    }
}
