use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Waiting,
    Critical,
}

#[derive(Clone, Copy)]
pub struct Thread(Place, usize);

#[derive(Default)]
pub struct TicketLock {
    pub threads: BTreeMap<u16, Thread>,
    pub issued: usize,
    pub serving: usize,
}

impl TicketLock {
    pub fn draw(&mut self, t: u16) -> bool {
        if self.threads.contains_key(&t) {
            return false;
        }
        let position = self.threads.len();
        self.threads.insert(t, Thread(Place::Waiting, position));
        self.issued += 1;
        true
    }

    pub fn enter(&mut self, t: u16) -> bool {
        if !self.threads.contains_key(&t) || self.threads[&t].1 > self.serving {
            return false;
        }
        self.threads.get_mut(&t).unwrap().0 = Place::Critical;
        true
    }

    pub fn leave(&mut self, t: u16) -> bool {
        if !self.threads.contains_key(&t) || self.threads[&t].0 == Place::Waiting {
            return false;
        }
        self.serving += 1;
        self.threads.remove(&t).is_some()
    }
}
