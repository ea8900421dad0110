macro_rules! ensure {
    ($($cond:expr),+) => {
        $(if !$cond {
            return Err(stringify!($cond));
        })+
    };
}

type Outcome<T = ()> = Result<T, &'static str>;

#[derive(Default)]
pub struct ReadWriteLock {
    readers: u32,
    writing: bool,
    writer_waiting: bool,
}

impl ReadWriteLock {
    pub fn begin_read(&mut self) -> Outcome {
        ensure!(!self.writing, !self.writer_waiting, self.readers < 3);
        self.readers += 1;
        Ok(())
    }

    pub fn end_read(&mut self) -> Outcome<bool> {
        ensure!(self.readers != 0);
        debug_assert!(!self.writing);
        self.readers -= 1;
        Ok(self.readers == 0)
    }

    pub fn ask_to_write(&mut self) -> Outcome {
        ensure!(!self.writer_waiting);
        self.writer_waiting = true;
        Ok(())
    }

    pub fn begin_write(&mut self) -> Outcome {
        ensure!(self.writer_waiting, self.readers == 0, !self.writing);
        (self.writer_waiting, self.writing) = (false, true);
        Ok(())
    }

    pub fn end_write(&mut self) -> Outcome {
        ensure!(self.writing);
        self.writing = false;
        Ok(())
    }
}
