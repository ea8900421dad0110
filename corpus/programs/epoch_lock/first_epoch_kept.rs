use std::collections::{BTreeMap, BTreeSet};

#[derive(PartialEq, Eq, PartialOrd, Ord, Clone)]
struct Notice {
    epoch: u64,
    node: u64,
}

#[derive(Debug)]
pub struct Rejected;

pub struct EpochLock {
    epoch: BTreeMap<u64, u64>,
    held: BTreeSet<u64>,
    transfers: BTreeSet<Notice>,
    locked: BTreeSet<Notice>,
}

impl EpochLock {
    pub fn new() -> Self {
        Self { epoch: BTreeMap::from([(0, 1)]), held: BTreeSet::from([0]), transfers: BTreeSet::new(), locked: BTreeSet::new() }
    }

    pub fn grant(&mut self, node: u64, to: u64, e: u64) -> Result<(), Rejected> {
        let own = self.epoch.get(&node).ok_or(Rejected)?;
        if e <= *own || !self.held.remove(&node) {
            return Err(Rejected);
        }
        self.transfers.insert(Notice { epoch: e, node: to });
        Ok(())
    }

    pub fn accept(&mut self, node: u64, e: u64) -> Result<(), Rejected> {
        let notice = self.transfers.get(&Notice { epoch: e, node }).cloned().ok_or(Rejected)?;
        if self.epoch.get(&node).is_some_and(|&own| own >= e) {
            return Err(Rejected);
        }
        self.held.insert(node);
        self.epoch.entry(node).or_insert(e);
        self.locked.insert(notice);
        Ok(())
    }
}
