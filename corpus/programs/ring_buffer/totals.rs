#[derive(Default)]
pub struct RingBuffer {
    reads: u8,
    writes: u8,
}

impl RingBuffer {
    pub fn view_read_at(&self) -> u8 {
        self.reads & 3
    }

    pub fn view_write_at(&self) -> u8 {
        self.writes & 3
    }

    pub fn view_filled(&self) -> u8 {
        self.writes.abs_diff(self.reads)
    }

    pub fn write(&mut self) -> Option<u8> {
        if self.view_filled() == 4 {
            return None;
        }
        let slot = self.writes & 3;
        self.writes = (self.writes + 1) % 8;
        Some(slot)
    }

    pub fn read(&mut self) -> Option<u8> {
        if self.view_filled() == 0 {
            return None;
        }
        let slot = self.reads & 3;
        self.reads = (self.reads + 1) % 8;
        Some(slot)
    }

    pub fn flush(&mut self) {
        self.reads = self.writes;
    }
}
