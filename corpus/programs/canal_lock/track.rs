// One position along: lower gate open, four closed levels, upper gate open.
#[derive(Default)]
pub struct CanalLock {
    at: u8,
    boats: u8,
}

impl CanalLock {
    pub fn new() -> Self {
        Self { at: 1, boats: 0 }
    }

    pub fn view_level(&self) -> u8 {
        self.at.clamp(1, 4) - 1
    }

    pub fn view_lower_open(&self) -> bool {
        self.at == 0
    }

    pub fn view_upper_open(&self) -> bool {
        self.at == 5
    }

    pub fn open_gate(&mut self) -> Result<(), u8> {
        self.at = match self.at {
            1 => 0,
            4 => 5,
            at => Err(at)?,
        };
        Ok(())
    }

    pub fn close_gates(&mut self) -> Result<(), u8> {
        self.at = match self.at {
            0 => 1,
            5 => 4,
            at => Err(at)?,
        };
        Ok(())
    }

    pub fn fill(&mut self) -> Result<u8, u8> {
        let 1..=3 = self.at else { return Err(self.at) };
        self.at += 1;
        Ok(self.view_level())
    }

    pub fn drain(&mut self) -> Result<u8, u8> {
        let 2..=4 = self.at else { return Err(self.at) };
        self.at -= 1;
        Ok(self.view_level())
    }

    pub fn boat_enters(&mut self) -> Result<(), u8> {
        let (0 | 5, 0 | 1) = (self.at, self.boats) else {
            return Err(self.at);
        };
        self.boats += 1;
        Ok(())
    }

    pub fn boat_leaves(&mut self) -> Result<(), u8> {
        let (0 | 5, 1 | 2) = (self.at, self.boats) else {
            return Err(self.at);
        };
        self.boats -= 1;
        Ok(())
    }
}
