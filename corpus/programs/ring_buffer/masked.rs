const MASK: usize = 3;

#[derive(Default)]
pub struct RingBuffer {
    read_at: usize,
    write_at: usize,
    filled: usize,
}

fn bump(cursor: &mut usize) -> usize {
    let slot = *cursor;
    *cursor = (slot + 1) & MASK;
    slot
}

impl RingBuffer {
    pub fn write(&mut self) -> Option<usize> {
        if self.filled > MASK {
            return None;
        }
        self.filled += 1;
        Some(bump(&mut self.write_at))
    }

    pub fn read(&mut self) -> Option<usize> {
        self.filled = self.filled.checked_sub(1)?;
        Some(bump(&mut self.read_at))
    }

    pub fn flush(&mut self) {
        self.read_at = self.write_at;
        self.filled = 0;
    }
}
