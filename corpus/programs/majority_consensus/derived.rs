//! Stores nothing that follows from the rest.
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct MajorityConsensus {
    voted: BTreeSet<u64>,
    sent: BTreeSet<(u64, u64)>,
    heard: BTreeMap<u64, BTreeSet<u64>>,
    leaders: BTreeSet<u64>,
    decided: BTreeMap<u64, u64>,
}

impl MajorityConsensus {
    pub fn view_nodes(&self) -> BTreeSet<u64> {
        self.heard.keys().copied().collect()
    }

    pub fn view_started(&self) -> bool {
        !self.voted.is_empty()
    }

    pub fn add_node(&mut self, n: u64) -> Option<()> {
        self.voted.is_empty().then(|| {
            self.heard.insert(n, BTreeSet::new());
        })
    }

    pub fn vote(&mut self, voter: u64, candidate: u64) -> Option<()> {
        self.heard.get(&voter)?;
        self.voted.insert(voter).then(|| {
            self.sent.insert((voter, candidate));
        })
    }

    pub fn hear(&mut self, b: (u64, u64)) -> Option<()> {
        let (voter, candidate) = self.sent.get(&b)?;
        self.heard.get_mut(candidate)?.insert(*voter);
        Some(())
    }

    pub fn lead(&mut self, n: u64) -> Option<()> {
        (self.heard.get(&n)?.len() > self.heard.len() / 2).then(|| {
            self.leaders.insert(n);
        })
    }

    pub fn decide(&mut self, n: u64, value: u64) -> Option<()> {
        self.leaders.get(&n)?;
        (!self.decided.contains_key(&n)).then(|| {
            self.decided.insert(n, value);
        })
    }
}
