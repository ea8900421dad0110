const READERS: u32 = 0b11;
const WRITER: u32 = 1 << 30;
const WAITING: u32 = 1 << 31;

#[derive(Default)]
pub struct ReadWriteLock {
    word: u32,
}

impl ReadWriteLock {
    pub fn view_readers(&self) -> u32 {
        self.word & READERS
    }

    pub fn view_writing(&self) -> bool {
        self.word & WRITER != 0
    }

    pub fn view_writer_waiting(&self) -> bool {
        self.word & WAITING != 0
    }

    pub fn begin_read(&mut self) -> Option<()> {
        (self.word < READERS).then(|| self.word += 1)
    }

    pub fn end_read(&mut self) -> Option<bool> {
        (self.view_readers() > 0).then(|| {
            self.word -= 1;
            self.word & READERS == 0
        })
    }

    pub fn ask_to_write(&mut self) -> Option<()> {
        (self.word & WAITING == 0).then(|| self.word |= WAITING)
    }

    pub fn begin_write(&mut self) -> Option<()> {
        (self.word == WAITING).then(|| self.word = WRITER)
    }

    pub fn end_write(&mut self) -> Option<()> {
        self.view_writing().then(|| self.word &= !WRITER)
    }
}
