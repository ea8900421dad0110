#[derive(Default)]
pub struct Toggle {
    lit: bool,
}

impl Toggle {
    pub fn switch_on(&mut self) -> bool {
        !std::mem::replace(&mut self.lit, true)
    }

    pub fn switch_off(&mut self) -> bool {
        std::mem::take(&mut self.lit)
    }
}
