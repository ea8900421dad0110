static NEXT: [u8; 4] = [1, 2, 3, 0];

#[derive(Default)]
pub struct Cursors {
    head: u8,
    tail: u8,
    len: u8,
}

impl Cursors {
    pub fn write(&mut self) -> Result<u8, ()> {
        if self.len >= 4 {
            return Err(());
        }
        self.len += 1;
        let next = NEXT[usize::from(self.tail)];
        Ok(std::mem::replace(&mut self.tail, next))
    }

    pub fn read(&mut self) -> Result<u8, ()> {
        if self.len == 0 {
            return Err(());
        }
        self.len -= 1;
        let next = NEXT[usize::from(self.head)];
        Ok(std::mem::replace(&mut self.head, next))
    }

    pub fn flush(&mut self) {
        self.head = self.tail;
        self.len = 0;
    }
}
