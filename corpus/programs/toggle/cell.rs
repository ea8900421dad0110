use std::cell::Cell;

#[derive(Default)]
pub struct Toggle {
    lit: Cell<bool>,
}

impl Toggle {
    pub fn switch_on(&self) -> bool {
        !self.lit.replace(true)
    }

    pub fn switch_off(&self) -> bool {
        self.lit.replace(false)
    }
}
