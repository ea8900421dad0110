use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct MajorityConsensus {
    nodes: BTreeSet<u32>,
    started: bool,
    voted: BTreeSet<u32>,
    sent: BTreeSet<(u32, u32)>,
    heard: BTreeMap<u32, BTreeSet<u32>>,
    leaders: BTreeSet<u32>,
    decided: BTreeMap<u32, u32>,
}

impl MajorityConsensus {
    pub fn add_node(&mut self, n: u32) -> Result<(), ()> {
        if self.started {
            return Err(());
        }
        self.nodes.insert(n);
        self.heard.insert(n, BTreeSet::new());
        Ok(())
    }

    pub fn vote(&mut self, voter: u32, candidate: u32) -> Result<(), ()> {
        if !self.nodes.contains(&voter) || self.voted.contains(&voter) {
            return Err(());
        }
        self.started = true;
        self.voted.insert(voter);
        self.sent.insert((voter, candidate));
        Ok(())
    }

    pub fn hear(&mut self, b: (u32, u32)) -> Result<(), ()> {
        let &(voter, candidate) = self.sent.get(&b).ok_or(())?;
        self.heard.get_mut(&candidate).ok_or(())?.insert(voter);
        Ok(())
    }

    pub fn lead(&mut self, n: u32) -> Result<(), ()> {
        let needed = self.nodes.len().div_ceil(2);
        if self.heard.get(&n).ok_or(())?.len() < needed {
            return Err(());
        }
        self.leaders.insert(n);
        Ok(())
    }

    pub fn decide(&mut self, n: u32, value: u32) -> Result<(), ()> {
        if !self.leaders.contains(&n) || self.decided.contains_key(&n) {
            return Err(());
        }
        self.decided.insert(n, value);
        Ok(())
    }
}
