use std::collections::HashMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Waiting,
    Critical,
}

#[derive(Debug, Clone, Copy)]
pub struct Thread {
    pub place: Place,
    pub ticket: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub enum LockError {
    AlreadyQueued,
    NoTicket,
    NotYourTurn,
    NotInside,
}

#[derive(Debug, Default)]
pub struct TicketLock {
    threads: HashMap<u64, Thread>,
    issued: u64,
    serving: u64,
}

impl TicketLock {
    pub fn draw(&mut self, t: u64) -> Result<(), LockError> {
        if self.threads.contains_key(&t) {
            return Err(LockError::AlreadyQueued);
        }
        self.threads.insert(t, Thread { place: Place::Waiting, ticket: self.issued });
        self.issued += 1;
        Ok(())
    }

    pub fn enter(&mut self, t: u64) -> Result<(), LockError> {
        let thread = self.threads.get_mut(&t).ok_or(LockError::NoTicket)?;
        if thread.ticket > self.serving {
            return Err(LockError::NotYourTurn);
        }
        thread.place = Place::Critical;
        Ok(())
    }

    pub fn leave(&mut self, t: u64) -> Result<(), LockError> {
        let thread = self.threads.get(&t).ok_or(LockError::NoTicket)?;
        if thread.place != Place::Critical {
            return Err(LockError::NotInside);
        }
        self.threads.remove(&t);
        self.serving += 1;
        Ok(())
    }
}
