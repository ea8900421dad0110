use std::collections::{HashMap, HashSet};

#[derive(Clone, PartialEq)]
struct Promise { acceptor: usize, ballot: usize, last_ballot: usize, last_value: usize }
#[derive(Clone, PartialEq)]
struct Proposal { ballot: usize, value: usize }
#[derive(Clone, PartialEq)]
struct Vote { acceptor: usize, ballot: usize, value: usize }

/// Messages are kept in logs, and found by reading them through.
#[derive(Default)]
pub struct Paxos {
    acceptors: HashSet<usize>,
    started: bool,
    joined: HashMap<usize, usize>,
    promises: Vec<Promise>,
    proposals: Vec<Proposal>,
    votes: Vec<Vote>,
    decisions: Vec<Proposal>,
}

impl Paxos {
    fn check_quorum(&self, quorum: &HashSet<usize>) -> Result<(), ()> {
        for a in quorum {
            if !self.acceptors.contains(a) {
                return Err(());
            }
        }
        if quorum.len() <= self.acceptors.len() / 2 {
            return Err(());
        }
        Ok(())
    }

    fn has_promised(&self, a: usize, b: usize, latest: usize) -> bool {
        for p in &self.promises {
            if p.acceptor == a && p.ballot == b && p.last_ballot <= latest {
                return true;
            }
        }
        false
    }

    pub fn add_acceptor(&mut self, a: usize) -> Result<(), ()> {
        if self.started {
            return Err(());
        }
        self.acceptors.insert(a);
        Ok(())
    }

    pub fn make_promise(&mut self, a: usize, b: usize, last_ballot: usize, last_value: usize) -> Result<(), ()> {
        if b == 0 || !self.acceptors.contains(&a) || self.joined.contains_key(&a) && self.joined[&a] >= b {
            return Err(());
        }
        let mut found = last_ballot == 0;
        for v in &self.votes {
            if v.acceptor != a {
                continue;
            }
            if v.ballot > last_ballot {
                return Err(());
            }
            if v.ballot == last_ballot && v.value == last_value {
                found = true;
            }
        }
        if !found {
            return Err(());
        }
        self.started = true;
        self.joined.insert(a, b);
        self.promises.push(Promise { acceptor: a, ballot: b, last_ballot, last_value });
        Ok(())
    }

    pub fn propose(&mut self, b: usize, value: usize, quorum: &HashSet<usize>, latest: usize) -> Result<(), ()> {
        self.check_quorum(quorum)?;
        for p in &self.proposals {
            if p.ballot == b {
                return Err(());
            }
        }
        for &a in quorum {
            if !self.has_promised(a, b, latest) {
                return Err(());
            }
        }
        let mut safe = latest == 0;
        for p in &self.promises {
            if quorum.contains(&p.acceptor) && p.ballot == b && p.last_ballot == latest && p.last_value == value {
                safe = true;
            }
        }
        if !safe {
            return Err(());
        }
        self.proposals.push(Proposal { ballot: b, value });
        Ok(())
    }

    pub fn accept(&mut self, a: usize, b: usize, value: usize) -> Result<(), ()> {
        if !self.acceptors.contains(&a) || !self.proposals.contains(&Proposal { ballot: b, value }) {
            return Err(());
        }
        if self.joined.contains_key(&a) && self.joined[&a] > b {
            return Err(());
        }
        self.joined.insert(a, b);
        self.votes.push(Vote { acceptor: a, ballot: b, value });
        Ok(())
    }

    pub fn learn(&mut self, b: usize, value: usize, quorum: &HashSet<usize>) -> Result<(), ()> {
        self.check_quorum(quorum)?;
        for &a in quorum {
            if !self.votes.contains(&Vote { acceptor: a, ballot: b, value }) {
                return Err(());
            }
        }
        self.decisions.push(Proposal { ballot: b, value });
        Ok(())
    }
}
