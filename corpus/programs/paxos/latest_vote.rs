use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Promise(u16, u64, u64, u64);
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Proposal(u64, u64);
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Vote(u16, u64, u64);

type Reply = Result<(), &'static str>;

#[derive(Default)]
pub struct PaxosMachine {
    acceptors: HashSet<u16>,
    joined: HashMap<u16, u64>,
    promises: HashSet<Promise>,
    proposals: HashSet<Proposal>,
    votes: HashSet<Vote>,
    decisions: HashSet<Proposal>,
}

impl PaxosMachine {
    /// The group closes with the first promise.
    pub fn view_started(&self) -> bool {
        !self.promises.is_empty()
    }

    fn latest_vote(&self, a: u16) -> u64 {
        self.votes.iter().filter(|vote| vote.0 == a).map(|vote| vote.1).max().unwrap_or(0)
    }

    fn is_majority(&self, quorum: &HashSet<u16>) -> bool {
        quorum.is_subset(&self.acceptors) && quorum.len() > self.acceptors.len() - quorum.len()
    }

    pub fn add_acceptor(&mut self, a: u16) -> Reply {
        if self.view_started() {
            return Err("the group is closed");
        }
        self.acceptors.insert(a);
        Ok(())
    }

    pub fn make_promise(&mut self, a: u16, b: u64, last_ballot: u64, last_value: u64) -> Reply {
        match self.joined.get(&a) {
            _ if b == 0 || !self.acceptors.contains(&a) => Err("malformed"),
            Some(&joined) if joined >= b => Err("outbid"),
            _ if last_ballot != self.latest_vote(a) => Err("not the latest vote"),
            _ if last_ballot > 0 && !self.votes.contains(&Vote(a, last_ballot, last_value)) => Err("not that value"),
            _ => {
                self.joined.insert(a, b);
                self.promises.insert(Promise(a, b, last_ballot, last_value));
                Ok(())
            }
        }
    }

    pub fn propose(&mut self, b: u64, value: u64, quorum: HashSet<u16>, latest: u64) -> Reply {
        let heard = || self.promises.iter().filter(|p| p.1 == b);
        if self.proposals.iter().any(|p| p.0 == b) {
            Err("the ballot is taken")
        } else if !self.is_majority(&quorum) || !quorum.iter().all(|&a| heard().any(|p| p.0 == a && p.2 <= latest)) {
            Err("too few promises")
        } else if latest > 0 && !heard().any(|p| quorum.contains(&p.0) && p.2 == latest && p.3 == value) {
            Err("another value is bound")
        } else {
            self.proposals.insert(Proposal(b, value));
            Ok(())
        }
    }

    pub fn accept(&mut self, a: u16, b: u64, value: u64) -> Reply {
        match self.joined.get(&a) {
            _ if !self.acceptors.contains(&a) || !self.proposals.contains(&Proposal(b, value)) => Err("malformed"),
            Some(&joined) if joined > b => Err("outbid"),
            _ => {
                self.joined.insert(a, b);
                self.votes.insert(Vote(a, b, value));
                Ok(())
            }
        }
    }

    pub fn learn(&mut self, b: u64, value: u64, quorum: HashSet<u16>) -> Reply {
        if !self.is_majority(&quorum) || !quorum.into_iter().all(|a| self.votes.contains(&Vote(a, b, value))) {
            return Err("too few votes");
        }
        self.decisions.insert(Proposal(b, value));
        Ok(())
    }
}
