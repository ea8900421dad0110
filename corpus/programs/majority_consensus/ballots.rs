use std::collections::{HashMap, HashSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ballot {
    pub voter: u64,
    pub candidate: u64,
}

#[derive(Debug)]
pub enum Error {
    Started,
    NotAMember,
    VotedAlready,
    NeverSent,
    NoMajority,
    NotLeader,
    DecidedAlready,
}

#[derive(Debug, Default)]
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
    pub fn add_node(&mut self, n: u64) -> Result<(), Error> {
        if self.started {
            return Err(Error::Started);
        }
        self.nodes.insert(n);
        self.heard.insert(n, HashSet::new());
        Ok(())
    }

    pub fn vote(&mut self, voter: u64, candidate: u64) -> Result<(), Error> {
        if !self.nodes.contains(&voter) {
            return Err(Error::NotAMember);
        }
        if !self.voted.insert(voter) {
            return Err(Error::VotedAlready);
        }
        self.started = true;
        self.sent.insert(Ballot { voter, candidate });
        Ok(())
    }

    pub fn hear(&mut self, b: Ballot) -> Result<(), Error> {
        if !self.sent.contains(&b) {
            return Err(Error::NeverSent);
        }
        self.heard.get_mut(&b.candidate).ok_or(Error::NotAMember)?.insert(b.voter);
        Ok(())
    }

    pub fn lead(&mut self, n: u64) -> Result<(), Error> {
        let votes = self.heard.get(&n).ok_or(Error::NotAMember)?.len();
        if votes <= self.nodes.len() / 2 {
            return Err(Error::NoMajority);
        }
        self.leaders.insert(n);
        Ok(())
    }

    pub fn decide(&mut self, n: u64, value: u64) -> Result<(), Error> {
        if !self.leaders.contains(&n) {
            return Err(Error::NotLeader);
        }
        if self.decided.contains_key(&n) {
            return Err(Error::DecidedAlready);
        }
        self.decided.insert(n, value);
        Ok(())
    }
}
