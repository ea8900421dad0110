use std::collections::{btree_map::Entry, BTreeMap, BTreeSet};

type Id = u32;

#[derive(Default)]
pub struct MajorityConsensus {
    nodes: BTreeSet<Id>,
    started: bool,
    voted: BTreeSet<Id>,
    sent: BTreeSet<(Id, Id)>,
    heard: BTreeMap<Id, BTreeSet<Id>>,
    leaders: BTreeSet<Id>,
    decided: BTreeMap<Id, u64>,
}

impl MajorityConsensus {
    fn quorum(&self) -> usize {
        self.nodes.len() / 2 + 1
    }

    pub fn add_node(&mut self, n: Id) -> bool {
        if !self.started {
            self.nodes.insert(n);
            self.heard.entry(n).or_default();
        }
        !self.started
    }

    pub fn vote(&mut self, voter: Id, candidate: Id) -> bool {
        let counts = self.nodes.contains(&voter) && self.voted.insert(voter);
        if counts {
            self.started = true;
            self.sent.insert((voter, candidate));
        }
        counts
    }

    pub fn hear(&mut self, ballot: (Id, Id)) -> bool {
        match self.heard.get_mut(&ballot.1) {
            Some(voters) if self.sent.contains(&ballot) => {
                voters.insert(ballot.0);
                true
            }
            _ => false,
        }
    }

    pub fn lead(&mut self, n: Id) -> bool {
        let wins = self.heard.get(&n).map_or(0, BTreeSet::len) >= self.quorum();
        if wins {
            self.leaders.insert(n);
        }
        wins
    }

    pub fn decide(&mut self, n: Id, value: u64) -> bool {
        match self.decided.entry(n) {
            Entry::Vacant(slot) if self.leaders.contains(&n) => {
                slot.insert(value);
                true
            }
            _ => false,
        }
    }
}
