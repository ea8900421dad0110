use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Default)]
enum Phase {
    #[default]
    Joining,
    Voting,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ballot {
    pub candidate: u16,
    pub voter: u16,
}

#[derive(Default)]
pub struct MajorityConsensus {
    phase: Phase,
    nodes: BTreeSet<u16>,
    voted: BTreeSet<u16>,
    sent: BTreeSet<Ballot>,
    heard: BTreeMap<u16, BTreeSet<u16>>,
    leaders: BTreeSet<u16>,
    decided: BTreeMap<u16, u32>,
}

impl MajorityConsensus {
    pub fn view_started(&self) -> bool {
        self.phase == Phase::Voting
    }

    pub fn add_node(&mut self, n: u16) -> Result<(), &'static str> {
        match self.phase {
            Phase::Voting => Err("too late to join"),
            Phase::Joining => {
                self.heard.insert(n, BTreeSet::new());
                self.nodes.insert(n);
                Ok(())
            }
        }
    }

    pub fn vote(&mut self, voter: u16, candidate: u16) -> Result<(), &'static str> {
        match (self.nodes.contains(&voter), self.voted.contains(&voter)) {
            (false, _) => Err("not a member"),
            (_, true) => Err("one vote each"),
            _ => {
                self.phase = Phase::Voting;
                self.voted.insert(voter);
                self.sent.insert(Ballot { candidate, voter });
                Ok(())
            }
        }
    }

    pub fn hear(&mut self, b: Ballot) -> Result<(), &'static str> {
        if !self.sent.contains(&b) {
            return Err("forged ballot");
        }
        let mut voters = self.heard.get(&b.candidate).cloned().ok_or("no such candidate")?;
        voters.insert(b.voter);
        self.heard.insert(b.candidate, voters);
        Ok(())
    }

    pub fn lead(&mut self, n: u16) -> Result<(), &'static str> {
        match self.heard.get(&n) {
            Some(voters) if voters.len() * 2 > self.nodes.len() => {
                self.leaders.insert(n);
                Ok(())
            }
            _ => Err("no majority"),
        }
    }

    pub fn decide(&mut self, n: u16, value: u32) -> Result<(), &'static str> {
        match (self.leaders.contains(&n), self.decided.get(&n)) {
            (true, None) => {
                self.decided.insert(n, value);
                Ok(())
            }
            _ => Err("may not decide"),
        }
    }
}
