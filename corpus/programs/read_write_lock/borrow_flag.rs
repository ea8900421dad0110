#[derive(Default)]
pub struct Lock {
    count: isize,
    writer_waiting: bool,
}

impl Lock {
    pub fn view_readers(&self) -> usize {
        self.count.max(0) as usize
    }

    pub fn view_writing(&self) -> bool {
        self.count.is_negative()
    }

    pub fn begin_read(&mut self) -> Result<(), isize> {
        match self.count {
            0..=2 if !self.writer_waiting => Ok(self.count += 1),
            n => Err(n),
        }
    }

    pub fn end_read(&mut self) -> Result<bool, isize> {
        match self.count {
            n @ 1.. => {
                self.count = n - 1;
                Ok(n == 1)
            }
            n => Err(n),
        }
    }

    pub fn ask_to_write(&mut self) -> Result<(), isize> {
        if self.writer_waiting {
            Err(self.count)
        } else {
            Ok(self.writer_waiting = true)
        }
    }

    pub fn begin_write(&mut self) -> Result<(), isize> {
        match (self.count, self.writer_waiting) {
            (0, true) => Ok(*self = Lock {
                count: -1,
                writer_waiting: false,
            }),
            (n, _) => Err(n),
        }
    }

    pub fn end_write(&mut self) -> Result<(), isize> {
        match self.count {
            -1 => Ok(self.count = 0),
            n => Err(n),
        }
    }
}
