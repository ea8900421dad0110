#[derive(Default, PartialEq)]
enum Holder {
    #[default]
    Nobody,
    Readers(usize),
    Writer,
}

#[derive(Default)]
pub struct ReadWriteLock {
    holder: Holder,
    writer_waiting: bool,
}

impl ReadWriteLock {
    pub fn view_readers(&self) -> usize {
        match self.holder {
            Holder::Readers(n) => n,
            _ => 0,
        }
    }

    pub fn view_writing(&self) -> bool {
        self.holder == Holder::Writer
    }

    pub fn begin_read(&mut self) -> bool {
        self.holder = match self.holder {
            _ if self.writer_waiting => return false,
            Holder::Nobody => Holder::Readers(1),
            Holder::Readers(n @ 1..=2) => Holder::Readers(n + 1),
            _ => return false,
        };
        true
    }

    pub fn end_read(&mut self) -> Option<bool> {
        let Holder::Readers(n) = self.holder else {
            return None;
        };
        self.holder = if n == 1 {
            Holder::Nobody
        } else {
            Holder::Readers(n - 1)
        };
        Some(n == 1)
    }

    pub fn ask_to_write(&mut self) -> bool {
        let was = self.writer_waiting;
        self.writer_waiting = true;
        !was
    }

    pub fn begin_write(&mut self) -> bool {
        if let Self {
            holder: Holder::Nobody,
            writer_waiting: true,
        } = self
        {
            *self = Self {
                holder: Holder::Writer,
                writer_waiting: false,
            };
            return true;
        }
        false
    }

    pub fn end_write(&mut self) -> bool {
        let held = self.view_writing();
        if held {
            self.holder = Holder::Nobody;
        }
        held
    }
}
