pub struct ReadWriteLock {
    permits: u8,
    writing: bool,
    writer_waiting: bool,
}

impl ReadWriteLock {
    pub fn new() -> Self {
        Self {
            permits: 3,
            writing: false,
            writer_waiting: false,
        }
    }

    pub fn view_readers(&self) -> u8 {
        3 - self.permits
    }

    pub fn begin_read(&mut self) -> bool {
        if self.permits == 0 || self.writing || self.writer_waiting {
            return false;
        }
        self.permits -= 1;
        true
    }

    pub fn end_read(&mut self) -> Option<bool> {
        if self.permits == 3 {
            return None;
        }
        self.permits += 1;
        Some(self.permits == 3)
    }

    pub fn ask_to_write(&mut self) -> bool {
        !core::mem::replace(&mut self.writer_waiting, true)
    }

    pub fn begin_write(&mut self) -> bool {
        if self.permits < 3 || self.writing || !self.writer_waiting {
            return false;
        }
        self.writing = true;
        self.writer_waiting = false;
        true
    }

    pub fn end_write(&mut self) -> bool {
        if !self.writing {
            return false;
        }
        *self = Self::new();
        true
    }
}
