use std::num::Wrapping;

#[derive(Default)]
pub struct RingBuffer {
    head: Wrapping<u8>,
    tail: Wrapping<u8>,
}

impl RingBuffer {
    pub fn view_read_at(&self) -> u8 {
        self.head.0 % 4
    }

    pub fn view_write_at(&self) -> u8 {
        self.tail.0 % 4
    }

    pub fn view_filled(&self) -> u8 {
        (self.tail - self.head).0
    }

    pub fn write(&mut self) -> Option<u8> {
        let slot = self.view_write_at();
        (self.view_filled() < 4).then(|| {
            self.tail += 1;
            slot
        })
    }

    pub fn read(&mut self) -> Option<u8> {
        let slot = self.view_read_at();
        (self.head != self.tail).then(|| {
            self.head += 1;
            slot
        })
    }

    pub fn flush(&mut self) {
        self.head = self.tail;
    }
}
