//! The messages lie in a network of their own, apart from the acceptors' state.
use std::collections::{BTreeMap, BTreeSet};

type Promise = (u8, u64, u64, u64);
type Vote = (u8, u64, u64);

#[derive(Default)]
struct Network {
    promises: BTreeSet<Promise>,
    proposals: BTreeSet<(u64, u64)>,
    votes: BTreeSet<Vote>,
}

impl Network {
    fn reports_truly(&self, a: u8, last_ballot: u64, last_value: u64) -> bool {
        let later = self.votes.iter().find(|(by, ballot, _)| *by == a && *ballot > last_ballot);
        later.is_none() && (last_ballot == 0 || self.votes.contains(&(a, last_ballot, last_value)))
    }

    fn permits(&self, b: u64, value: u64, quorum: &BTreeSet<u8>, latest: u64) -> bool {
        let unused = !self.proposals.iter().any(|(ballot, _)| *ballot == b);
        let backed = quorum.iter().all(|a| self.promises.iter().any(|(by, ballot, last, _)| by == a && *ballot == b && *last <= latest));
        unused && backed && (latest == 0 || quorum.iter().any(|a| self.promises.contains(&(*a, b, latest, value))))
    }
}

#[derive(Default)]
pub struct Paxos {
    acceptors: BTreeSet<u8>,
    started: bool,
    joined: BTreeMap<u8, u64>,
    decisions: BTreeSet<(u64, u64)>,
    network: Network,
}

impl Paxos {
    pub fn view_promises(&self) -> &BTreeSet<Promise> { &self.network.promises }
    pub fn view_proposals(&self) -> &BTreeSet<(u64, u64)> { &self.network.proposals }
    pub fn view_votes(&self) -> &BTreeSet<Vote> { &self.network.votes }

    fn is_quorum(&self, quorum: &BTreeSet<u8>) -> bool {
        quorum.difference(&self.acceptors).next().is_none() && 2 * quorum.len() > self.acceptors.len()
    }

    pub fn add_acceptor(&mut self, a: u8) -> bool {
        if self.started {
            return false;
        }
        self.acceptors.insert(a);
        true
    }

    pub fn make_promise(&mut self, a: u8, b: u64, last_ballot: u64, last_value: u64) -> bool {
        if b == 0 || !self.acceptors.contains(&a) || self.joined.get(&a) >= Some(&b) || !self.network.reports_truly(a, last_ballot, last_value) {
            return false;
        }
        self.started = true;
        self.joined.insert(a, b);
        self.network.promises.insert((a, b, last_ballot, last_value));
        true
    }

    pub fn propose(&mut self, b: u64, value: u64, quorum: &BTreeSet<u8>, latest: u64) -> bool {
        if !self.is_quorum(quorum) || !self.network.permits(b, value, quorum, latest) {
            return false;
        }
        self.network.proposals.insert((b, value));
        true
    }

    pub fn accept(&mut self, a: u8, b: u64, value: u64) -> bool {
        if !self.acceptors.contains(&a) || self.joined.get(&a) > Some(&b) || !self.network.proposals.contains(&(b, value)) {
            return false;
        }
        self.joined.insert(a, b);
        self.network.votes.insert((a, b, value));
        true
    }

    pub fn learn(&mut self, b: u64, value: u64, quorum: &BTreeSet<u8>) -> bool {
        if !self.is_quorum(quorum) || quorum.iter().any(|a| !self.network.votes.contains(&(*a, b, value))) {
            return false;
        }
        self.decisions.insert((b, value));
        true
    }
}
