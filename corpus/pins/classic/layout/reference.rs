#[derive(Debug, Clone)]
pub struct Generated2Machine {}

impl Generated2Machine {
    pub fn new() -> Self {
        Self {}
    }

    pub fn step_2(&mut self) -> Result<(), &'static str> {
        Ok(())
    }
}
