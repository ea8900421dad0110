use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ballot { pub voter: u64, pub candidate: u64 }

#[derive(Default)]
pub struct MajorityConsensus {
    nodes: HashSet<u64>,
    started: bool,
    voted: HashSet<u64>,
    sent: HashSet<Ballot>,
    heard: HashMap<u64, HashSet<u64>>,
    leaders: HashSet<u64>,
    decided: HashMap<u64, u64>,
}

impl MajorityConsensus {
    pub fn add_node(&mut self, n: u64) -> bool {
        let open = !self.started;
        if open {
            self.nodes.insert(n);
            self.heard.insert(n, HashSet::new());
        }
        open
    }

    pub fn vote(&mut self, voter: u64, candidate: u64) -> bool {
        let may = self.nodes.contains(&voter) && !self.voted.contains(&voter);
        if may {
            self.started = true;
            self.voted.insert(voter);
            self.sent.insert(Ballot { voter, candidate });
        }
        may
    }

    pub fn hear(&mut self, b: Ballot) -> bool {
        let sent = self.sent.contains(&b);
        if sent {
            self.heard.entry(b.candidate).or_default().insert(b.voter);
        }
        sent
    }

    pub fn lead(&mut self, n: u64) -> bool {
        let won = self.heard.get(&n).is_some_and(|voters| voters.len() > self.nodes.len() / 2);
        if won {
            self.leaders.insert(n);
        }
        won
    }

    pub fn decide(&mut self, n: u64, value: u64) -> bool {
        let may = self.leaders.contains(&n) && !self.decided.contains_key(&n);
        if may {
            self.decided.insert(n, value);
        }
        may
    }
}
