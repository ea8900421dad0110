use std::collections::{BTreeMap, BTreeSet};

type Group = BTreeSet<u32>;

#[derive(Default)]
pub struct Paxos {
    acceptors: Group,
    started: bool,
    joined: BTreeMap<u32, u32>,
    promises: BTreeSet<(u32, u32, u32, u32)>,
    proposals: BTreeSet<(u32, u32)>,
    votes: BTreeSet<(u32, u32, u32)>,
    decisions: BTreeSet<(u32, u32)>,
}

impl Paxos {
    fn majority(&self, quorum: &Group, agrees: impl Fn(u32) -> bool) -> bool {
        quorum.len() > self.acceptors.len() / 2 && quorum.iter().all(|&a| self.acceptors.contains(&a) && agrees(a))
    }

    pub fn add_acceptor(&mut self, a: u32) -> bool {
        if !self.started {
            self.acceptors.insert(a);
        }
        !self.started
    }

    pub fn make_promise(&mut self, a: u32, b: u32, last: u32, value: u32) -> bool {
        let ok = b > 0
            && self.acceptors.contains(&a)
            && self.joined.get(&a).map_or(true, |&joined| joined < b)
            && (last == 0 || self.votes.contains(&(a, last, value)))
            && self.votes.iter().filter(|vote| vote.0 == a).all(|vote| vote.1 <= last);
        if ok {
            self.started = true;
            self.joined.insert(a, b);
            self.promises.insert((a, b, last, value));
        }
        ok
    }

    pub fn propose(&mut self, b: u32, value: u32, quorum: Group, latest: u32) -> bool {
        self.proposals.iter().all(|&(ballot, _)| ballot != b)
            && self.majority(&quorum, |a| self.promises.iter().any(|&(from, ballot, last, _)| (from, ballot) == (a, b) && last <= latest))
            && (latest == 0 || self.promises.iter().any(|&(_, ballot, last, v)| (ballot, last, v) == (b, latest, value)))
            && self.proposals.insert((b, value))
    }

    pub fn accept(&mut self, a: u32, b: u32, value: u32) -> bool {
        let ok = self.acceptors.contains(&a) && self.proposals.contains(&(b, value)) && self.joined.get(&a).map_or(true, |&joined| joined <= b);
        if ok {
            self.joined.insert(a, b);
            self.votes.insert((a, b, value));
        }
        ok
    }

    pub fn learn(&mut self, b: u32, value: u32, quorum: Group) -> bool {
        let ok = self.majority(&quorum, |a| self.votes.contains(&(a, b, value)));
        if ok {
            self.decisions.insert((b, value));
        }
        ok
    }
}
