//! No ticket in the queue is older than the one being served, so a thread waits for its very number.
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Waiting,
    Critical,
}

#[derive(Clone, Copy)]
struct Thread {
    place: Place,
    ticket: u64,
}

#[derive(Default)]
pub struct TicketLock {
    threads: BTreeMap<u64, Thread>,
    next_ticket: u64,
    now_serving: u64,
}

impl TicketLock {
    pub fn draw(&mut self, thread: u64) -> Result<(), &'static str> {
        if self.threads.get(&thread).is_some() {
            return Err("one ticket each");
        }
        let ticket = self.next_ticket;
        self.next_ticket += 1;
        self.threads.insert(thread, Thread { place: Place::Waiting, ticket });
        Ok(())
    }

    pub fn enter(&mut self, thread: u64) -> Result<(), &'static str> {
        let Some(entry) = self.threads.get_mut(&thread) else {
            return Err("draw a ticket first");
        };
        if entry.ticket != self.now_serving {
            return Err("wait");
        }
        entry.place = Place::Critical;
        Ok(())
    }

    pub fn leave(&mut self, thread: u64) -> Result<(), &'static str> {
        let Some(Thread { place: Place::Critical, .. }) = self.threads.get(&thread) else {
            return Err("the lock is not yours");
        };
        self.threads.remove(&thread);
        self.now_serving += 1;
        Ok(())
    }
}
