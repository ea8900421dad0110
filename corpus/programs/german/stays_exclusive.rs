use std::collections::HashSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Command {
    #[default]
    Idle,
    WantsShared,
    WantsExclusive,
}

#[derive(Debug)]
pub struct Disabled;

type Step = Result<(), Disabled>;

fn when(enabled: bool) -> Step {
    if enabled { Ok(()) } else { Err(Disabled) }
}

#[derive(Debug, Default)]
pub struct German {
    shared: HashSet<u64>,
    exclusive: HashSet<u64>,
    ask_shared: HashSet<u64>,
    ask_exclusive: HashSet<u64>,
    invalidate: HashSet<u64>,
    grant_shared: HashSet<u64>,
    grant_exclusive: HashSet<u64>,
    acknowledged: HashSet<u64>,
    sharers: HashSet<u64>,
    to_invalidate: HashSet<u64>,
    exclusive_granted: bool,
    command: Command,
    client: u64,
}

impl German {
    fn asking(&self, c: u64) -> bool {
        self.ask_shared.contains(&c) || self.ask_exclusive.contains(&c)
    }

    fn has_mail(&self, c: u64) -> bool {
        self.invalidate.contains(&c) || self.grant_shared.contains(&c) || self.grant_exclusive.contains(&c)
    }

    pub fn request_shared(&mut self, c: u64) -> Step {
        when(!self.asking(c) && !self.shared.contains(&c) && !self.exclusive.contains(&c))?;
        self.ask_shared.insert(c);
        Ok(())
    }

    pub fn request_exclusive(&mut self, c: u64) -> Step {
        when(!self.asking(c) && !self.exclusive.contains(&c))?;
        self.ask_exclusive.insert(c);
        Ok(())
    }

    pub fn take_request(&mut self, c: u64) -> Step {
        when(self.command == Command::Idle && self.asking(c))?;
        self.command = if self.ask_shared.remove(&c) { Command::WantsShared } else { Command::WantsExclusive };
        self.ask_exclusive.remove(&c);
        self.client = c;
        self.to_invalidate = self.sharers.clone();
        Ok(())
    }

    pub fn send_invalidate(&mut self, c: u64) -> Step {
        let needed = match self.command {
            Command::Idle => false,
            Command::WantsShared => self.exclusive_granted,
            Command::WantsExclusive => true,
        };
        when(needed && !self.has_mail(c) && self.to_invalidate.remove(&c))?;
        self.invalidate.insert(c);
        Ok(())
    }

    pub fn acknowledge(&mut self, c: u64) -> Step {
        when(!self.acknowledged.contains(&c) && self.invalidate.remove(&c))?;
        self.acknowledged.insert(c);
        self.shared.remove(&c);
        Ok(())
    }

    pub fn take_acknowledgement(&mut self, c: u64) -> Step {
        when(self.command != Command::Idle && self.acknowledged.remove(&c))?;
        self.sharers.remove(&c);
        self.exclusive_granted = false;
        Ok(())
    }

    pub fn grant_shared(&mut self) -> Step {
        when(self.command == Command::WantsShared && !self.exclusive_granted && !self.has_mail(self.client))?;
        self.grant_shared.insert(self.client);
        self.sharers.insert(self.client);
        self.command = Command::Idle;
        Ok(())
    }

    pub fn grant_exclusive(&mut self) -> Step {
        when(self.command == Command::WantsExclusive && !self.exclusive_granted && !self.has_mail(self.client))?;
        when(self.sharers.is_empty())?;
        self.grant_exclusive.insert(self.client);
        self.sharers.insert(self.client);
        self.exclusive_granted = true;
        self.command = Command::Idle;
        Ok(())
    }

    pub fn take_shared(&mut self, c: u64) -> Step {
        when(self.grant_shared.remove(&c))?;
        self.exclusive.remove(&c);
        self.shared.insert(c);
        Ok(())
    }

    pub fn take_exclusive(&mut self, c: u64) -> Step {
        when(self.grant_exclusive.remove(&c))?;
        self.shared.remove(&c);
        self.exclusive.insert(c);
        Ok(())
    }
}
