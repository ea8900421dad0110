#[derive(Clone, Default)]
pub struct CanalLock {
    level: i32,
    lower_open: bool,
    upper_open: bool,
    boats: i32,
}

pub struct Unsafe;

impl CanalLock {
    fn attempt(&mut self, open: bool, change: impl FnOnce(&mut Self)) -> Result<(), Unsafe> {
        let mut next = self.clone();
        change(&mut next);
        let gates = (!next.lower_open || next.level == 0) && (!next.upper_open || next.level == 3);
        if open != (self.lower_open || self.upper_open)
            || !gates
            || !(0..4).contains(&next.level)
            || !(0..3).contains(&next.boats)
        {
            return Err(Unsafe);
        }
        *self = next;
        Ok(())
    }

    pub fn open_gate(&mut self) -> Result<(), Unsafe> {
        self.attempt(false, |s| s.lower_open = true)
            .or_else(|_| self.attempt(false, |s| s.upper_open = true))
    }

    pub fn close_gates(&mut self) -> Result<(), Unsafe> {
        self.attempt(true, |s| (s.lower_open, s.upper_open) = (false, false))
    }

    pub fn fill(&mut self) -> Result<i32, Unsafe> {
        self.attempt(false, |s| s.level += 1).map(|_| self.level)
    }

    pub fn drain(&mut self) -> Result<i32, Unsafe> {
        self.attempt(false, |s| s.level -= 1).map(|_| self.level)
    }

    pub fn boat_enters(&mut self) -> Result<(), Unsafe> {
        self.attempt(true, |s| s.boats += 1)
    }

    pub fn boat_leaves(&mut self) -> Result<(), Unsafe> {
        self.attempt(true, |s| s.boats -= 1)
    }
}
