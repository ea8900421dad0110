#[derive(Default)]
struct UpTo<const MAX: u8>(u8);

impl<const MAX: u8> UpTo<MAX> {
    fn step(&mut self, allowed: bool, by: i8) -> Option<u8> {
        self.0 = self
            .0
            .checked_add_signed(by)
            .filter(|&n| allowed && n <= MAX)?;
        Some(self.0)
    }
}

#[derive(Default)]
pub struct CanalLock {
    level: UpTo<3>,
    boats: UpTo<2>,
    open: bool,
}

impl CanalLock {
    pub fn view_lower_open(&self) -> bool {
        self.open && self.level.0 == 0
    }

    pub fn view_upper_open(&self) -> bool {
        self.open && self.level.0 == 3
    }

    pub fn open_gate(&mut self) -> bool {
        self.level.0 % 3 == 0 && !std::mem::replace(&mut self.open, true)
    }

    pub fn close_gates(&mut self) -> bool {
        std::mem::replace(&mut self.open, false)
    }

    pub fn fill(&mut self) -> Option<u8> {
        self.level.step(!self.open, 1)
    }

    pub fn drain(&mut self) -> Option<u8> {
        self.level.step(!self.open, -1)
    }

    pub fn boat_enters(&mut self) -> bool {
        self.boats.step(self.open, 1).is_some()
    }

    pub fn boat_leaves(&mut self) -> bool {
        self.boats.step(self.open, -1).is_some()
    }
}
