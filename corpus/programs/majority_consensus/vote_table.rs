use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct MajorityConsensus {
    nodes: HashSet<u64>,
    started: bool,
    /// Each voter's candidate.
    choice: HashMap<u64, u64>,
    heard: HashMap<u64, HashSet<u64>>,
    leaders: HashSet<u64>,
    decided: HashMap<u64, u64>,
}

impl MajorityConsensus {
    pub fn view_voted(&self) -> HashSet<u64> {
        self.choice.keys().cloned().collect()
    }

    pub fn view_sent(&self) -> HashSet<(u64, u64)> {
        self.choice.iter().map(|(&voter, &candidate)| (voter, candidate)).collect()
    }

    pub fn add_node(&mut self, n: u64) -> bool {
        if self.started {
            return false;
        }
        self.nodes.insert(n);
        self.heard.insert(n, HashSet::new());
        true
    }

    pub fn vote(&mut self, voter: u64, candidate: u64) -> bool {
        if !self.nodes.contains(&voter) || self.choice.contains_key(&voter) {
            return false;
        }
        self.started = true;
        self.choice.insert(voter, candidate);
        true
    }

    pub fn hear(&mut self, (voter, candidate): (u64, u64)) -> bool {
        if self.choice.get(&voter) != Some(&candidate) {
            return false;
        }
        self.heard.get_mut(&candidate).map(|voters| voters.insert(voter)).is_some()
    }

    pub fn lead(&mut self, n: u64) -> bool {
        if !self.heard.contains_key(&n) || self.heard[&n].len() <= self.nodes.len() / 2 {
            return false;
        }
        self.leaders.insert(n);
        true
    }

    pub fn decide(&mut self, n: u64, value: u64) -> bool {
        if !self.leaders.contains(&n) || self.decided.contains_key(&n) {
            return false;
        }
        self.decided.insert(n, value);
        true
    }
}
