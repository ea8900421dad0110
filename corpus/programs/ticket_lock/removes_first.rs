use std::collections::HashMap;

#[derive(PartialEq)]
enum Place {
    Waiting,
    Critical,
}

struct Thread {
    place: Place,
    ticket: u64,
}

#[derive(Default)]
pub struct TicketLock {
    threads: HashMap<u64, Thread>,
    issued: u64,
    serving: u64,
}

impl TicketLock {
    pub fn draw(&mut self, t: u64) -> Result<(), String> {
        if self.threads.contains_key(&t) {
            return Err(format!("thread {t} already has a ticket"));
        }
        let thread = Thread { place: Place::Waiting, ticket: self.issued };
        self.threads.insert(t, thread);
        self.issued += 1;
        Ok(())
    }

    pub fn enter(&mut self, t: u64) -> Result<(), String> {
        if let Some(thread) = self.threads.get_mut(&t) {
            if thread.ticket <= self.serving {
                thread.place = Place::Critical;
                return Ok(());
            }
        }
        Err(format!("thread {t} must wait"))
    }

    pub fn leave(&mut self, t: u64) -> Result<(), String> {
        match self.threads.remove(&t) {
            Some(thread) if thread.place == Place::Critical => {
                self.serving += 1;
                Ok(())
            }
            _ => Err(format!("thread {t} does not hold the lock")),
        }
    }
}
