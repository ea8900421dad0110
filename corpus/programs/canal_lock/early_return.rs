#[derive(Default)]
pub struct CanalLock {
    level: u8,
    lower_open: bool,
    upper_open: bool,
    boats: u8,
}

impl CanalLock {
    fn any_open(&self) -> bool {
        self.lower_open || self.upper_open
    }

    pub fn open_gate(&mut self) -> bool {
        if self.any_open() {
            return false;
        }
        self.lower_open = self.level == 0;
        self.upper_open = self.level == 3;
        self.any_open()
    }

    pub fn close_gates(&mut self) -> bool {
        std::mem::take(&mut self.lower_open) | std::mem::take(&mut self.upper_open)
    }

    pub fn fill(&mut self) -> Option<u8> {
        if self.lower_open || self.level == 3 {
            return None;
        }
        self.level += 1;
        Some(self.level)
    }

    pub fn drain(&mut self) -> Option<u8> {
        if self.upper_open {
            return None;
        }
        self.level = self.level.checked_sub(1)?;
        Some(self.level)
    }

    pub fn boat_enters(&mut self) -> bool {
        let ok = self.any_open() && self.boats < 2;
        self.boats += ok as u8;
        ok
    }

    pub fn boat_leaves(&mut self) -> bool {
        let ok = self.any_open() && self.boats > 0;
        self.boats -= ok as u8;
        ok
    }
}
