#[derive(Default)]
pub struct Toggle {
    lit: bool,
    wear: u8,
}

impl Toggle {
    pub fn switch_on(&mut self) -> bool {
        if self.lit {
            return false;
        }
        self.wear += 1;
        self.lit = true;
        true
    }

    pub fn switch_off(&mut self) -> bool {
        if !self.lit {
            return false;
        }
        self.wear += 1;
        self.lit = false;
        true
    }
}
