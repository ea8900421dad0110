//! Guarded commands, in the manner of a model checker's input.
use std::collections::BTreeSet;

macro_rules! rule {
    ($guard:expr => $effect:block) => {
        if $guard {
            $effect;
            Ok(())
        } else {
            Err(())
        }
    };
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Command { #[default] Idle, WantsShared, WantsExclusive }

#[derive(Default)]
pub struct GermanMachine {
    command: Command,
    client: u8,
    exclusive_granted: bool,
    sharers: BTreeSet<u8>,
    to_invalidate: BTreeSet<u8>,
    shared: BTreeSet<u8>,
    exclusive: BTreeSet<u8>,
    ask_shared: BTreeSet<u8>,
    ask_exclusive: BTreeSet<u8>,
    invalidate: BTreeSet<u8>,
    grant_shared: BTreeSet<u8>,
    grant_exclusive: BTreeSet<u8>,
    acknowledged: BTreeSet<u8>,
}

impl GermanMachine {
    fn chan1_empty(&self, c: &u8) -> bool {
        !(self.ask_shared.contains(c) | self.ask_exclusive.contains(c))
    }

    fn chan2_empty(&self, c: &u8) -> bool {
        !(self.invalidate.contains(c) | self.grant_shared.contains(c) | self.grant_exclusive.contains(c))
    }

    pub fn request_shared(&mut self, c: u8) -> Result<(), ()> {
        rule!(self.chan1_empty(&c) && !self.shared.contains(&c) && !self.exclusive.contains(&c) => { self.ask_shared.insert(c); })
    }

    pub fn request_exclusive(&mut self, c: u8) -> Result<(), ()> {
        rule!(self.chan1_empty(&c) && !self.exclusive.contains(&c) => { self.ask_exclusive.insert(c); })
    }

    pub fn take_request(&mut self, c: u8) -> Result<(), ()> {
        rule!(self.command == Command::Idle && !self.chan1_empty(&c) => {
            self.command = if self.ask_shared.contains(&c) { Command::WantsShared } else { Command::WantsExclusive };
            self.client = c;
            self.to_invalidate = self.sharers.iter().copied().collect();
            self.ask_shared.remove(&c);
            self.ask_exclusive.remove(&c);
        })
    }

    pub fn send_invalidate(&mut self, c: u8) -> Result<(), ()> {
        let must = self.command == Command::WantsExclusive || (self.command == Command::WantsShared && self.exclusive_granted);
        rule!(must && self.chan2_empty(&c) && self.to_invalidate.contains(&c) => {
            self.invalidate.insert(c);
            self.to_invalidate.remove(&c);
        })
    }

    pub fn acknowledge(&mut self, c: u8) -> Result<(), ()> {
        rule!(self.invalidate.contains(&c) && !self.acknowledged.contains(&c) => {
            self.invalidate.remove(&c);
            self.shared.remove(&c);
            self.exclusive.remove(&c);
            self.acknowledged.insert(c);
        })
    }

    pub fn take_acknowledgement(&mut self, c: u8) -> Result<(), ()> {
        rule!(self.acknowledged.contains(&c) && self.command != Command::Idle => {
            self.acknowledged.remove(&c);
            self.sharers.remove(&c);
            self.exclusive_granted = false;
        })
    }

    pub fn grant_shared(&mut self) -> Result<(), ()> {
        let c = self.client;
        rule!(self.command == Command::WantsShared && !self.exclusive_granted && self.chan2_empty(&c) => {
            self.grant_shared.insert(c);
            self.sharers.insert(c);
            self.command = Command::Idle;
        })
    }

    pub fn grant_exclusive(&mut self) -> Result<(), ()> {
        let c = self.client;
        rule!(self.command == Command::WantsExclusive && !self.exclusive_granted && self.chan2_empty(&c) && self.sharers.len() == 0 => {
            self.grant_exclusive.insert(c);
            self.sharers = BTreeSet::from([c]);
            self.exclusive_granted = true;
            self.command = Command::Idle;
        })
    }

    pub fn take_shared(&mut self, c: u8) -> Result<(), ()> {
        rule!(self.grant_shared.remove(&c) => {
            self.exclusive.remove(&c);
            self.shared.insert(c);
        })
    }

    pub fn take_exclusive(&mut self, c: u8) -> Result<(), ()> {
        rule!(self.grant_exclusive.remove(&c) => {
            self.shared.remove(&c);
            self.exclusive.insert(c);
        })
    }
}
