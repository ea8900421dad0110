//! Each channel and each cache line is one entry of a map, as in the protocol's usual description.
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Command {
    #[default]
    Idle,
    WantsShared,
    WantsExclusive,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Shared,
    Exclusive,
}

#[derive(Clone, Copy, PartialEq)]
enum Message {
    Invalidate,
    Grant(Access),
}

fn having<T: PartialEq>(map: &BTreeMap<u64, T>, wanted: T) -> BTreeSet<u64> {
    map.iter().filter(|(_, value)| **value == wanted).map(|(c, _)| *c).collect()
}

#[derive(Default)]
pub struct German {
    lines: BTreeMap<u64, Access>,
    requests: BTreeMap<u64, Access>,
    inbox: BTreeMap<u64, Message>,
    acknowledged: BTreeSet<u64>,
    sharers: BTreeSet<u64>,
    to_invalidate: BTreeSet<u64>,
    exclusive_granted: bool,
    command: Command,
    client: u64,
}

impl German {
    pub fn view_shared(&self) -> BTreeSet<u64> { having(&self.lines, Access::Shared) }
    pub fn view_exclusive(&self) -> BTreeSet<u64> { having(&self.lines, Access::Exclusive) }
    pub fn view_ask_shared(&self) -> BTreeSet<u64> { having(&self.requests, Access::Shared) }
    pub fn view_ask_exclusive(&self) -> BTreeSet<u64> { having(&self.requests, Access::Exclusive) }
    pub fn view_invalidate(&self) -> BTreeSet<u64> { having(&self.inbox, Message::Invalidate) }
    pub fn view_grant_shared(&self) -> BTreeSet<u64> { having(&self.inbox, Message::Grant(Access::Shared)) }
    pub fn view_grant_exclusive(&self) -> BTreeSet<u64> { having(&self.inbox, Message::Grant(Access::Exclusive)) }

    fn request(&mut self, c: u64, access: Access) -> bool {
        let has_enough = self.lines.get(&c).is_some_and(|&held| held == access || held == Access::Exclusive);
        if has_enough || self.requests.contains_key(&c) {
            return false;
        }
        self.requests.insert(c, access);
        true
    }

    fn grant(&mut self, wanted: Command, access: Access) -> bool {
        if self.command != wanted || self.exclusive_granted || self.inbox.contains_key(&self.client) {
            return false;
        }
        self.inbox.insert(self.client, Message::Grant(access));
        self.sharers.insert(self.client);
        self.exclusive_granted = access == Access::Exclusive;
        self.command = Command::Idle;
        true
    }

    fn take(&mut self, c: u64, access: Access) -> bool {
        if self.inbox.get(&c) != Some(&Message::Grant(access)) {
            return false;
        }
        self.inbox.remove(&c);
        self.lines.insert(c, access);
        true
    }

    pub fn request_shared(&mut self, c: u64) -> bool { self.request(c, Access::Shared) }
    pub fn request_exclusive(&mut self, c: u64) -> bool { self.request(c, Access::Exclusive) }
    pub fn grant_shared(&mut self) -> bool { self.grant(Command::WantsShared, Access::Shared) }
    pub fn grant_exclusive(&mut self) -> bool { self.sharers.is_empty() && self.grant(Command::WantsExclusive, Access::Exclusive) }
    pub fn take_shared(&mut self, c: u64) -> bool { self.take(c, Access::Shared) }
    pub fn take_exclusive(&mut self, c: u64) -> bool { self.take(c, Access::Exclusive) }

    pub fn take_request(&mut self, c: u64) -> bool {
        if self.command != Command::Idle {
            return false;
        }
        self.command = match self.requests.remove(&c) {
            None => return false,
            Some(Access::Shared) => Command::WantsShared,
            Some(Access::Exclusive) => Command::WantsExclusive,
        };
        self.client = c;
        self.to_invalidate = self.sharers.clone();
        true
    }

    pub fn send_invalidate(&mut self, c: u64) -> bool {
        let conflict = self.command == Command::WantsExclusive || self.command == Command::WantsShared && self.exclusive_granted;
        if !conflict || self.inbox.contains_key(&c) || !self.to_invalidate.remove(&c) {
            return false;
        }
        self.inbox.insert(c, Message::Invalidate);
        true
    }

    pub fn acknowledge(&mut self, c: u64) -> bool {
        if self.inbox.get(&c) != Some(&Message::Invalidate) || !self.acknowledged.insert(c) {
            return false;
        }
        self.inbox.remove(&c);
        self.lines.remove(&c);
        true
    }

    pub fn take_acknowledgement(&mut self, c: u64) -> bool {
        if self.command == Command::Idle || !self.acknowledged.remove(&c) {
            return false;
        }
        self.sharers.remove(&c);
        self.exclusive_granted = false;
        true
    }
}
