use std::collections::BTreeSet;

type Caches = BTreeSet<u32>;

#[derive(Clone, Copy, Default)]
enum Command { #[default] Idle, WantsShared, WantsExclusive }
use Command::*;

/// Moves a cache from one set to another, if it is there.
fn hand(c: u32, from: &mut Caches, to: &mut Caches) -> bool {
    let there = from.remove(&c);
    if there {
        to.insert(c);
    }
    there
}

fn in_none(c: u32, sets: &[&Caches]) -> bool {
    sets.iter().all(|set| !set.contains(&c))
}

#[derive(Default)]
pub struct German {
    shared: Caches, exclusive: Caches,
    ask_shared: Caches, ask_exclusive: Caches,
    invalidate: Caches, grant_shared: Caches, grant_exclusive: Caches,
    acknowledged: Caches,
    sharers: Caches, to_invalidate: Caches,
    exclusive_granted: bool, command: Command, client: u32,
}

impl German {
    fn quiet(&self, c: u32) -> bool {
        in_none(c, &[&self.invalidate, &self.grant_shared, &self.grant_exclusive])
    }

    pub fn request_shared(&mut self, c: u32) -> bool {
        in_none(c, &[&self.ask_exclusive, &self.shared, &self.exclusive]) && self.ask_shared.insert(c)
    }

    pub fn request_exclusive(&mut self, c: u32) -> bool {
        in_none(c, &[&self.ask_shared, &self.exclusive]) && self.ask_exclusive.insert(c)
    }

    pub fn take_request(&mut self, c: u32) -> bool {
        let Idle = self.command else { return false };
        self.command = match (self.ask_shared.remove(&c), self.ask_exclusive.remove(&c)) {
            (true, _) => WantsShared,
            (_, true) => WantsExclusive,
            _ => return false,
        };
        self.client = c;
        self.to_invalidate.clone_from(&self.sharers);
        true
    }

    pub fn send_invalidate(&mut self, c: u32) -> bool {
        matches!((self.command, self.exclusive_granted), (WantsExclusive, _) | (WantsShared, true))
            && self.quiet(c)
            && hand(c, &mut self.to_invalidate, &mut self.invalidate)
    }

    pub fn acknowledge(&mut self, c: u32) -> bool {
        let done = !self.acknowledged.contains(&c) && hand(c, &mut self.invalidate, &mut self.acknowledged);
        if done {
            self.shared.remove(&c);
            self.exclusive.remove(&c);
        }
        done
    }

    pub fn take_acknowledgement(&mut self, c: u32) -> bool {
        let done = !matches!(self.command, Idle) && self.acknowledged.remove(&c);
        if done {
            self.sharers.remove(&c);
            self.exclusive_granted = false;
        }
        done
    }

    fn finish(&mut self) -> bool {
        self.sharers.insert(self.client);
        self.command = Idle;
        true
    }

    pub fn grant_shared(&mut self) -> bool {
        matches!(self.command, WantsShared) && !self.exclusive_granted && self.quiet(self.client) && self.grant_shared.insert(self.client) && self.finish()
    }

    pub fn grant_exclusive(&mut self) -> bool {
        if !matches!(self.command, WantsExclusive) || self.exclusive_granted || !self.quiet(self.client) || !self.sharers.is_empty() {
            return false;
        }
        self.grant_exclusive.insert(self.client);
        self.exclusive_granted = true;
        self.finish()
    }

    pub fn take_shared(&mut self, c: u32) -> bool {
        let done = hand(c, &mut self.grant_shared, &mut self.shared);
        if done {
            self.exclusive.remove(&c);
        }
        done
    }

    pub fn take_exclusive(&mut self, c: u32) -> bool {
        let done = hand(c, &mut self.grant_exclusive, &mut self.exclusive);
        if done {
            self.shared.remove(&c);
        }
        done
    }
}
