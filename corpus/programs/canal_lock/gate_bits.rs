const LOWER: u8 = 1;
const UPPER: u8 = 2;

#[derive(Default)]
pub struct CanalLock {
    level: u8,
    gates: u8,
    boats: u8,
}

impl CanalLock {
    pub fn view_lower_open(&self) -> bool {
        self.gates & LOWER > 0
    }

    pub fn view_upper_open(&self) -> bool {
        self.gates & UPPER > 0
    }

    pub fn open_gate(&mut self) -> bool {
        if self.gates != 0 {
            return false;
        }
        self.gates = match self.level {
            0 => LOWER,
            3 => UPPER,
            _ => 0,
        };
        self.gates != 0
    }

    pub fn close_gates(&mut self) -> bool {
        std::mem::take(&mut self.gates) != 0
    }

    pub fn fill(&mut self) -> Option<u8> {
        if self.gates & LOWER != 0 || self.level > 2 {
            return None;
        }
        self.level += 1;
        Some(self.level)
    }

    pub fn drain(&mut self) -> Option<u8> {
        if self.gates & LOWER != 0 || self.level < 1 {
            return None;
        }
        self.level -= 1;
        Some(self.level)
    }

    pub fn boat_enters(&mut self) -> Option<()> {
        (self.gates != 0 && self.boats < 2).then(|| self.boats += 1)
    }

    pub fn boat_leaves(&mut self) -> Option<()> {
        (self.gates != 0 && self.boats > 0).then(|| self.boats -= 1)
    }
}
