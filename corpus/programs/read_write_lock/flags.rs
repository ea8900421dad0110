#[derive(Default)]
pub struct ReadWriteLock {
    readers: u8,
    writing: bool,
    writer_waiting: bool,
}

impl ReadWriteLock {
    pub fn begin_read(&mut self) -> bool {
        let ok = !(self.writing | self.writer_waiting) & (self.readers < 3);
        self.readers += u8::from(ok);
        ok
    }

    pub fn end_read(&mut self) -> Option<bool> {
        self.readers = self.readers.checked_sub(1)?;
        Some(self.readers == 0)
    }

    pub fn ask_to_write(&mut self) -> bool {
        !std::mem::replace(&mut self.writer_waiting, true)
    }

    pub fn begin_write(&mut self) -> bool {
        let ok = self.writer_waiting && !self.writing && self.readers == 0;
        if ok {
            std::mem::swap(&mut self.writing, &mut self.writer_waiting);
        }
        ok
    }

    pub fn end_write(&mut self) -> bool {
        std::mem::take(&mut self.writing)
    }
}
