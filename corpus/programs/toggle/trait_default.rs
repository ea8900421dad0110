pub trait Switch {
    fn slot(&mut self) -> &mut bool;
    fn push(&mut self, to: bool) -> Result<(), &'static str> {
        let slot = self.slot();
        if *slot == to {
            return Err("no change");
        }
        *slot = to;
        Ok(())
    }
}

#[derive(Default)]
pub struct Toggle {
    lit: bool,
}

impl Switch for Toggle {
    fn slot(&mut self) -> &mut bool {
        &mut self.lit
    }
}

impl Toggle {
    pub fn switch_on(&mut self) -> Result<(), &'static str> {
        self.push(true)
    }

    pub fn switch_off(&mut self) -> Result<(), &'static str> {
        self.push(false)
    }
}
