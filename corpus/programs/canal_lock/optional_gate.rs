#[derive(PartialEq)]
enum Gate {
    Lower,
    Upper,
}

#[derive(Default)]
pub struct CanalLock {
    level: u32,
    open: Option<Gate>,
    boats: u32,
}

impl CanalLock {
    pub fn view_lower_open(&self) -> bool {
        self.open == Some(Gate::Lower)
    }

    pub fn view_upper_open(&self) -> bool {
        self.open == Some(Gate::Upper)
    }

    pub fn open_gate(&mut self) -> Option<()> {
        self.open = Some(match (&self.open, self.level) {
            (None, 0) => Gate::Lower,
            (None, 3) => Gate::Upper,
            _ => return None,
        });
        Some(())
    }

    pub fn close_gates(&mut self) -> Option<()> {
        self.open.take().map(drop)
    }

    pub fn fill(&mut self) -> Option<u32> {
        (self.open.is_none() && self.level < 3).then(|| {
            self.level += 1;
            self.level
        })
    }

    pub fn drain(&mut self) -> Option<u32> {
        (self.open.is_none() && self.level > 0).then(|| {
            self.level -= 1;
            self.level
        })
    }

    pub fn boat_enters(&mut self) -> Option<()> {
        self.open.as_ref()?;
        (self.boats < 2).then(|| self.boats += 1)
    }

    pub fn boat_leaves(&mut self) -> Option<()> {
        self.open.as_ref()?;
        (self.boats > 0).then(|| self.boats -= 1)
    }
}
