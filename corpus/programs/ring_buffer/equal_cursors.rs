#[derive(Default)]
pub struct RingBuffer {
    read_at: u64,
    write_at: u64,
    filled: u64,
}

impl RingBuffer {
    fn is_empty(&self) -> bool {
        self.read_at == self.write_at
    }

    pub fn write(&mut self) -> Option<u64> {
        if self.filled == 4 {
            return None;
        }
        let slot = self.write_at;
        self.write_at = (slot + 1) % 4;
        self.filled += 1;
        Some(slot)
    }

    pub fn read(&mut self) -> Option<u64> {
        if self.is_empty() {
            return None;
        }
        let slot = self.read_at;
        self.read_at = (slot + 1) % 4;
        self.filled -= 1;
        Some(slot)
    }

    pub fn flush(&mut self) {
        self.read_at = self.write_at;
        self.filled = 0;
    }
}
