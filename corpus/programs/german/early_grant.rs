use std::collections::HashSet;

#[derive(PartialEq, Default)]
pub enum Command {
    #[default]
    Idle,
    WantsShared,
    WantsExclusive,
}

#[derive(Default)]
pub struct German {
    pub shared: HashSet<u16>,
    pub exclusive: HashSet<u16>,
    pub ask_shared: HashSet<u16>,
    pub ask_exclusive: HashSet<u16>,
    pub invalidate: HashSet<u16>,
    pub grant_shared: HashSet<u16>,
    pub grant_exclusive: HashSet<u16>,
    pub acknowledged: HashSet<u16>,
    pub sharers: HashSet<u16>,
    pub to_invalidate: HashSet<u16>,
    pub exclusive_granted: bool,
    pub command: Command,
    pub client: u16,
}

impl German {
    fn busy(&self, c: u16) -> bool {
        self.invalidate.contains(&c) || self.grant_shared.contains(&c) || self.grant_exclusive.contains(&c)
    }

    pub fn request_shared(&mut self, c: u16) -> bool {
        if self.shared.contains(&c) || self.exclusive.contains(&c) || self.ask_exclusive.contains(&c) {
            return false;
        }
        self.ask_shared.insert(c)
    }

    pub fn request_exclusive(&mut self, c: u16) -> bool {
        if self.exclusive.contains(&c) || self.ask_shared.contains(&c) {
            return false;
        }
        self.ask_exclusive.insert(c)
    }

    // A cache has at most one request under way.
    pub fn take_request(&mut self, c: u16) -> bool {
        if self.command != Command::Idle {
            return false;
        }
        if self.ask_shared.remove(&c) {
            self.command = Command::WantsShared;
        } else if self.ask_exclusive.remove(&c) {
            self.command = Command::WantsExclusive;
        } else {
            return false;
        }
        self.client = c;
        self.to_invalidate = self.sharers.clone();
        true
    }

    pub fn send_invalidate(&mut self, c: u16) -> bool {
        if self.busy(c) || self.command == Command::Idle {
            return false;
        }
        if self.command == Command::WantsShared && !self.exclusive_granted {
            return false;
        }
        self.to_invalidate.remove(&c) && self.invalidate.insert(c)
    }

    pub fn acknowledge(&mut self, c: u16) -> bool {
        if self.acknowledged.contains(&c) || !self.invalidate.remove(&c) {
            return false;
        }
        self.shared.remove(&c);
        self.exclusive.remove(&c);
        self.acknowledged.insert(c)
    }

    pub fn take_acknowledgement(&mut self, c: u16) -> bool {
        if self.command == Command::Idle || !self.acknowledged.remove(&c) {
            return false;
        }
        self.sharers.remove(&c);
        self.exclusive_granted = false;
        true
    }

    pub fn grant_shared(&mut self) -> bool {
        if self.command != Command::WantsShared || self.exclusive_granted || self.busy(self.client) {
            return false;
        }
        self.command = Command::Idle;
        self.sharers.insert(self.client);
        self.grant_shared.insert(self.client)
    }

    pub fn grant_exclusive(&mut self) -> bool {
        if self.command != Command::WantsExclusive || !self.to_invalidate.is_empty() || self.busy(self.client) {
            return false;
        }
        self.command = Command::Idle;
        self.exclusive_granted = true;
        self.sharers.insert(self.client);
        self.grant_exclusive.insert(self.client)
    }

    pub fn take_shared(&mut self, c: u16) -> bool {
        if !self.grant_shared.remove(&c) {
            return false;
        }
        self.exclusive.remove(&c);
        self.shared.insert(c);
        true
    }

    pub fn take_exclusive(&mut self, c: u16) -> bool {
        if !self.grant_exclusive.remove(&c) {
            return false;
        }
        self.shared.remove(&c);
        self.exclusive.insert(c);
        true
    }
}
