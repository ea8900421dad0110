#[derive(Default)]
pub struct CanalLock {
    level: u64,
    lower_open: bool,
    upper_open: bool,
    boats: u64,
}

fn need(ok: bool) -> Result<(), ()> {
    ok.then_some(()).ok_or(())
}

impl CanalLock {
    pub fn open_gate(&mut self) -> Result<(), ()> {
        need(!self.lower_open && !self.upper_open && matches!(self.level, 0 | 3))?;
        *(if self.level == 0 {
            &mut self.lower_open
        } else {
            &mut self.upper_open
        }) = true;
        Ok(())
    }

    pub fn close_gates(&mut self) -> Result<(), ()> {
        need(self.lower_open || self.upper_open)?;
        self.lower_open = false;
        self.upper_open = false;
        Ok(())
    }

    pub fn fill(&mut self) -> Result<u64, ()> {
        need(!self.lower_open && self.level < 3)?;
        self.level += 1;
        Ok(self.level)
    }

    pub fn drain(&mut self) -> Result<u64, ()> {
        need(!self.upper_open && self.level > 0)?;
        self.level -= 1;
        Ok(self.level)
    }

    pub fn boat_enters(&mut self) -> Result<(), ()> {
        need(self.lower_open || self.upper_open && self.boats < 2)?;
        self.boats += 1;
        Ok(())
    }

    pub fn boat_leaves(&mut self) -> Result<(), ()> {
        need((self.lower_open || self.upper_open) && self.boats > 0)?;
        self.boats -= 1;
        Ok(())
    }
}
