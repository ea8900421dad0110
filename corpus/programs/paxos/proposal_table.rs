//! A ballot has one proposal, so they are kept in a table.
use std::collections::{BTreeMap, BTreeSet};

fn need(condition: bool) -> Option<()> {
    condition.then_some(())
}

#[derive(Default)]
pub struct Paxos {
    acceptors: BTreeSet<u64>,
    started: bool,
    joined: BTreeMap<u64, u64>,
    promises: BTreeSet<(u64, u64, u64, u64)>,
    value_of: BTreeMap<u64, u64>,
    votes: BTreeSet<(u64, u64, u64)>,
    decisions: BTreeSet<(u64, u64)>,
}

impl Paxos {
    pub fn view_proposals(&self) -> BTreeSet<(u64, u64)> {
        self.value_of.iter().map(|(&ballot, &value)| (ballot, value)).collect()
    }

    fn quorate(&self, quorum: &BTreeSet<u64>) -> Option<()> {
        need(self.acceptors.is_superset(quorum) && quorum.len() >= self.acceptors.len() / 2 + 1)
    }

    fn floor(&self, a: u64) -> Option<u64> {
        self.acceptors.get(&a)?;
        Some(self.joined.get(&a).copied().unwrap_or_default())
    }

    pub fn add_acceptor(&mut self, a: u64) -> Option<bool> {
        need(!self.started).map(|()| self.acceptors.insert(a))
    }

    pub fn make_promise(&mut self, a: u64, b: u64, last_ballot: u64, last_value: u64) -> Option<bool> {
        need(self.floor(a)? < b)?;
        need(last_ballot == 0 || self.votes.contains(&(a, last_ballot, last_value)))?;
        need(!self.votes.iter().any(|&(by, ballot, _)| by == a && ballot > last_ballot))?;
        self.started = true;
        self.joined.insert(a, b);
        Some(self.promises.insert((a, b, last_ballot, last_value)))
    }

    pub fn propose(&mut self, b: u64, value: u64, quorum: &BTreeSet<u64>, latest: u64) -> Option<()> {
        need(!self.value_of.contains_key(&b))?;
        self.quorate(quorum)?;
        need(quorum.iter().all(|&a| self.promises.iter().any(|p| p.0 == a && p.1 == b && p.2 <= latest)))?;
        need(latest == 0 || quorum.iter().any(|&a| self.promises.contains(&(a, b, latest, value))))?;
        self.value_of.insert(b, value);
        Some(())
    }

    pub fn accept(&mut self, a: u64, b: u64, value: u64) -> Option<bool> {
        need(self.floor(a)? <= b && *self.value_of.get(&b)? == value)?;
        self.joined.insert(a, b);
        Some(self.votes.insert((a, b, value)))
    }

    pub fn learn(&mut self, b: u64, value: u64, quorum: &BTreeSet<u64>) -> Option<bool> {
        self.quorate(quorum)?;
        need(quorum.iter().all(|&a| self.votes.contains(&(a, b, value))))?;
        Some(self.decisions.insert((b, value)))
    }
}
