pub enum Error {
    Full,
    Empty,
}

#[derive(Default)]
pub struct RingBuffer {
    read_at: u32,
    filled: u32,
}

impl RingBuffer {
    const SLOTS: u32 = 4;

    pub fn view_write_at(&self) -> u32 {
        (self.read_at + self.filled) % Self::SLOTS
    }

    pub fn write(&mut self) -> Result<u32, Error> {
        if self.filled == Self::SLOTS {
            return Err(Error::Full);
        }
        let slot = self.view_write_at();
        self.filled += 1;
        Ok(slot)
    }

    pub fn read(&mut self) -> Result<u32, Error> {
        let Self { read_at, filled } = *self;
        if filled == 0 {
            return Err(Error::Empty);
        }
        *self = Self {
            read_at: (read_at + 1) % Self::SLOTS,
            filled: filled - 1,
        };
        Ok(read_at)
    }

    pub fn flush(&mut self) {
        while self.read().is_ok() {}
    }
}
