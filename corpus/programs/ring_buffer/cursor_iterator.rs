#[derive(Clone, Copy, Default)]
struct Cursor(u8);

impl Iterator for Cursor {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let at = self.0;
        self.0 = if at == 3 { 0 } else { at + 1 };
        Some(at)
    }
}

#[derive(Default)]
pub struct RingBuffer {
    read_at: Cursor,
    write_at: Cursor,
    filled: u8,
}

impl RingBuffer {
    pub fn write(&mut self) -> Option<u8> {
        match self.filled {
            4 => None,
            _ => {
                self.filled += 1;
                self.write_at.next()
            }
        }
    }

    pub fn read(&mut self) -> Option<u8> {
        match self.filled {
            0 => None,
            _ => {
                self.filled -= 1;
                self.read_at.next()
            }
        }
    }

    pub fn flush(&mut self) {
        (self.read_at, self.filled) = (self.write_at, 0);
    }
}
