pub struct Unchanged;

#[derive(Default)]
pub struct Toggle {
    lit: bool,
}

impl Toggle {
    fn flip(&mut self, want: bool) -> Result<(), Unchanged> {
        self.lit ^= true;
        if self.lit == want {
            Ok(())
        } else {
            Err(Unchanged)
        }
    }

    pub fn switch_on(&mut self) -> Result<(), Unchanged> {
        self.flip(true)
    }

    pub fn switch_off(&mut self) -> Result<(), Unchanged> {
        self.flip(false)
    }
}
