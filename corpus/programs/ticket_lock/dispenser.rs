use std::collections::HashMap;

#[derive(Default, Clone, Copy)]
struct Counter(u64);

impl Counter {
    fn advance(&mut self) -> u64 {
        let before = self.0;
        self.0 = before.checked_add(1).expect("ran out of tickets");
        before
    }
}

#[derive(PartialEq)]
enum Place {
    Waiting,
    Critical,
}

struct Thread {
    place: Place,
    ticket: u64,
}

impl Thread {
    fn is_inside(&self) -> bool {
        self.place == Place::Critical
    }
}

pub struct Refused;

#[derive(Default)]
pub struct TicketLock {
    threads: HashMap<u64, Thread>,
    issued: Counter,
    serving: Counter,
}

fn ensure(condition: bool) -> Result<(), Refused> {
    if condition { Ok(()) } else { Err(Refused) }
}

impl TicketLock {
    pub fn draw(&mut self, t: u64) -> Result<(), Refused> {
        ensure(!self.threads.contains_key(&t))?;
        let ticket = self.issued.advance();
        self.threads.insert(t, Thread { place: Place::Waiting, ticket });
        Ok(())
    }

    pub fn enter(&mut self, t: u64) -> Result<(), Refused> {
        let called = self.serving.0;
        ensure(self.threads.get(&t).is_some_and(|thread| thread.ticket <= called))?;
        self.threads.entry(t).and_modify(|thread| thread.place = Place::Critical);
        Ok(())
    }

    pub fn leave(&mut self, t: u64) -> Result<(), Refused> {
        ensure(self.threads.get(&t).is_some_and(Thread::is_inside))?;
        self.threads.remove(&t);
        self.serving.advance();
        Ok(())
    }
}
