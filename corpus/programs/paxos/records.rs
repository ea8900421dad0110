use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Promise {
    acceptor: u64,
    ballot: u64,
    last_ballot: u64,
    last_value: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Proposal {
    ballot: u64,
    value: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Vote {
    acceptor: u64,
    ballot: u64,
    value: u64,
}

#[derive(Debug)]
pub enum Nack {
    Started,
    Stranger,
    OldBallot,
    FalseReport,
    BallotTaken,
    NoQuorum,
    UnsafeValue,
    NotProposed,
}

#[derive(Default)]
pub struct Paxos {
    acceptors: HashSet<u64>,
    started: bool,
    joined: HashMap<u64, u64>,
    promises: HashSet<Promise>,
    proposals: HashSet<Proposal>,
    votes: HashSet<Vote>,
    decisions: HashSet<Proposal>,
}

impl Paxos {
    fn is_quorum(&self, group: &HashSet<u64>) -> bool {
        group.is_subset(&self.acceptors) && group.len() > self.acceptors.len() / 2
    }

    pub fn add_acceptor(&mut self, a: u64) -> Result<(), Nack> {
        if self.started {
            return Err(Nack::Started);
        }
        self.acceptors.insert(a);
        Ok(())
    }

    pub fn make_promise(&mut self, acceptor: u64, ballot: u64, last_ballot: u64, last_value: u64) -> Result<(), Nack> {
        if !self.acceptors.contains(&acceptor) {
            return Err(Nack::Stranger);
        }
        if ballot <= self.joined.get(&acceptor).copied().unwrap_or(0) {
            return Err(Nack::OldBallot);
        }
        if last_ballot != 0 && !self.votes.contains(&Vote { acceptor, ballot: last_ballot, value: last_value }) {
            return Err(Nack::FalseReport);
        }
        if self.votes.iter().any(|v| v.acceptor == acceptor && v.ballot > last_ballot) {
            return Err(Nack::FalseReport);
        }
        self.started = true;
        self.joined.insert(acceptor, ballot);
        self.promises.insert(Promise { acceptor, ballot, last_ballot, last_value });
        Ok(())
    }

    pub fn propose(&mut self, ballot: u64, value: u64, quorum: &HashSet<u64>, latest: u64) -> Result<(), Nack> {
        if self.proposals.iter().any(|p| p.ballot == ballot) {
            return Err(Nack::BallotTaken);
        }
        let promised = |a: &u64| self.promises.iter().any(|p| p.acceptor == *a && p.ballot == ballot && p.last_ballot <= latest);
        if !self.is_quorum(quorum) || !quorum.iter().all(promised) {
            return Err(Nack::NoQuorum);
        }
        let reported = |&acceptor: &u64| self.promises.contains(&Promise { acceptor, ballot, last_ballot: latest, last_value: value });
        if latest != 0 && !quorum.iter().any(reported) {
            return Err(Nack::UnsafeValue);
        }
        self.proposals.insert(Proposal { ballot, value });
        Ok(())
    }

    pub fn accept(&mut self, acceptor: u64, ballot: u64, value: u64) -> Result<(), Nack> {
        if !self.acceptors.contains(&acceptor) {
            return Err(Nack::Stranger);
        }
        if !self.proposals.contains(&Proposal { ballot, value }) {
            return Err(Nack::NotProposed);
        }
        if self.joined.get(&acceptor).is_some_and(|&joined| joined > ballot) {
            return Err(Nack::OldBallot);
        }
        self.joined.insert(acceptor, ballot);
        self.votes.insert(Vote { acceptor, ballot, value });
        Ok(())
    }

    pub fn learn(&mut self, ballot: u64, value: u64, quorum: &HashSet<u64>) -> Result<(), Nack> {
        if !self.is_quorum(quorum) || quorum.iter().any(|&acceptor| !self.votes.contains(&Vote { acceptor, ballot, value })) {
            return Err(Nack::NoQuorum);
        }
        self.decisions.insert(Proposal { ballot, value });
        Ok(())
    }
}
