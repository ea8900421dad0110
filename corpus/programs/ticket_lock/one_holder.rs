//! Keeps only the tickets, and which thread is inside.
use std::collections::BTreeMap;

pub enum Place {
    Waiting,
    Critical,
}

#[derive(Default)]
pub struct TicketLock {
    tickets: BTreeMap<u64, u64>,
    holder: Option<u64>,
    issued: u64,
    serving: u64,
}

impl TicketLock {
    pub fn view_threads(&self) -> BTreeMap<u64, (Place, u64)> {
        self.tickets
            .iter()
            .map(|(&t, &n)| (t, (if self.holder == Some(t) { Place::Critical } else { Place::Waiting }, n)))
            .collect()
    }

    pub fn draw(&mut self, t: u64) -> bool {
        let fresh = !self.tickets.contains_key(&t);
        if fresh {
            self.tickets.insert(t, self.issued);
            self.issued += 1;
        }
        fresh
    }

    pub fn enter(&mut self, t: u64) -> bool {
        let called = self.tickets.get(&t) == Some(&self.serving);
        if called {
            self.holder = Some(t);
        }
        called
    }

    pub fn leave(&mut self, t: u64) -> bool {
        if self.holder != Some(t) {
            return false;
        }
        self.holder = None;
        self.tickets.remove(&t);
        self.serving += 1;
        true
    }
}
