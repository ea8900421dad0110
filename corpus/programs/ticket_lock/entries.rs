use std::collections::btree_map::{BTreeMap, Entry};

#[derive(Clone, Copy)]
enum Place {
    Critical,
    Waiting,
}

struct Thread {
    ticket: u64,
    place: Place,
}

pub struct TicketLock {
    threads: BTreeMap<u32, Thread>,
    issued: u64,
    serving: u64,
}

impl TicketLock {
    pub const fn new() -> Self {
        TicketLock { threads: BTreeMap::new(), issued: 0, serving: 0 }
    }

    pub fn draw(&mut self, id: u32) -> bool {
        match self.threads.entry(id) {
            Entry::Occupied(_) => false,
            Entry::Vacant(slot) => {
                slot.insert(Thread { ticket: self.issued, place: Place::Waiting });
                self.issued += 1;
                true
            }
        }
    }

    pub fn enter(&mut self, id: u32) -> bool {
        match self.threads.get_mut(&id) {
            Some(thread) if thread.ticket <= self.serving => {
                thread.place = Place::Critical;
                true
            }
            _ => false,
        }
    }

    pub fn leave(&mut self, id: u32) -> bool {
        match self.threads.entry(id) {
            Entry::Occupied(slot) if matches!(slot.get().place, Place::Critical) => {
                slot.remove();
                self.serving += 1;
                true
            }
            _ => false,
        }
    }
}
