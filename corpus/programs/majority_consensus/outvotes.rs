use std::collections::{HashMap, HashSet};

#[derive(Clone, PartialEq)]
pub struct Ballot(pub usize, pub usize);

pub struct No;

fn only_if(condition: bool) -> Result<(), No> {
    condition.then_some(()).ok_or(No)
}

#[derive(Default)]
pub struct MajorityConsensus {
    nodes: HashSet<usize>,
    started: bool,
    voted: Vec<usize>,
    sent: Vec<Ballot>,
    heard: HashMap<usize, HashSet<usize>>,
    leaders: Vec<usize>,
    decided: HashMap<usize, usize>,
}

impl MajorityConsensus {
    pub fn add_node(&mut self, n: usize) -> Result<(), No> {
        only_if(!self.started)?;
        self.nodes.insert(n);
        self.heard.insert(n, Default::default());
        Ok(())
    }

    pub fn vote(&mut self, voter: usize, candidate: usize) -> Result<(), No> {
        only_if(self.nodes.contains(&voter) && !self.voted.contains(&voter))?;
        self.voted.push(voter);
        self.sent.push(Ballot(voter, candidate));
        self.started = true;
        Ok(())
    }

    pub fn hear(&mut self, b: &Ballot) -> Result<(), No> {
        only_if(self.sent.contains(b) && self.heard.contains_key(&b.1))?;
        self.heard.entry(b.1).or_default().insert(b.0);
        Ok(())
    }

    pub fn lead(&mut self, n: usize) -> Result<(), No> {
        let ayes = self.heard.get(&n).ok_or(No)?.len();
        let others = self.nodes.len().saturating_sub(ayes);
        only_if(ayes > others)?;
        self.leaders.push(n);
        Ok(())
    }

    pub fn decide(&mut self, n: usize, value: usize) -> Result<(), No> {
        only_if(self.leaders.contains(&n) && !self.decided.contains_key(&n))?;
        self.decided.insert(n, value);
        Ok(())
    }
}
