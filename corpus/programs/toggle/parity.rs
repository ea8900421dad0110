#[derive(Default)]
pub struct Toggle {
    flips: u8,
}

impl Toggle {
    pub fn view_lit(&self) -> bool {
        self.flips % 2 == 1
    }

    fn flip_if(&mut self, go: bool) -> bool {
        self.flips = self.flips.wrapping_add(go as u8);
        go
    }

    pub fn switch_on(&mut self) -> bool {
        self.flip_if(!self.view_lit())
    }

    pub fn switch_off(&mut self) -> bool {
        self.flip_if(self.view_lit())
    }
}
