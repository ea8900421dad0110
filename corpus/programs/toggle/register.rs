const LAMP: u8 = 1 << 3;

pub struct Toggle(u8);

impl Toggle {
    pub const fn new() -> Self {
        Toggle(0b0100_0001)
    }

    pub fn view_lit(&self) -> bool {
        self.0 & LAMP != 0
    }

    pub fn switch_on(&mut self) -> bool {
        let old = self.0;
        self.0 |= LAMP;
        old != self.0
    }

    pub fn switch_off(&mut self) -> bool {
        let old = self.0;
        self.0 &= !LAMP;
        old != self.0
    }
}
