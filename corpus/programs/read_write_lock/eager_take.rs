use std::mem::{replace, take};

#[derive(Default)]
pub struct ReadWriteLock {
    readers: u16,
    writing: bool,
    writer_waiting: bool,
}

impl ReadWriteLock {
    pub fn begin_read(&mut self) -> Option<()> {
        let blocked = [self.writing, self.writer_waiting, self.readers == 3].contains(&true);
        (!blocked).then(|| self.readers += 1)
    }

    pub fn end_read(&mut self) -> Option<bool> {
        self.readers
            .checked_sub(1)
            .map(|n| replace(&mut self.readers, n) == 1)
    }

    pub fn ask_to_write(&mut self) -> bool {
        !replace(&mut self.writer_waiting, true)
    }

    pub fn begin_write(&mut self) -> bool {
        take(&mut self.writer_waiting) && self.readers == 0 && !replace(&mut self.writing, true)
    }

    pub fn end_write(&mut self) -> bool {
        take(&mut self.writing)
    }
}
