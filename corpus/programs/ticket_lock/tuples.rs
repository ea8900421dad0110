use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Place { Waiting, Critical }
use Place::*;

#[derive(Default)]
pub struct TicketLock {
    threads: HashMap<usize, (Place, usize)>,
    issued: usize,
    serving: usize,
}

impl TicketLock {
    pub fn draw(&mut self, t: usize) -> Option<()> {
        (!self.threads.contains_key(&t)).then(|| {
            self.threads.insert(t, (Waiting, self.issued));
            self.issued += 1;
        })
    }

    pub fn enter(&mut self, t: usize) -> Option<()> {
        let &(_, n) = self.threads.get(&t).filter(|(_, n)| *n <= self.serving)?;
        self.threads.insert(t, (Critical, n));
        Some(())
    }

    pub fn leave(&mut self, t: usize) -> Option<()> {
        self.threads.get(&t).filter(|(p, _)| *p == Critical)?;
        self.threads.remove(&t);
        self.serving += 1;
        Some(())
    }
}
