use std::collections::{HashMap, HashSet};

pub struct EpochLock {
    epoch: HashMap<u64, u64>,
    held: HashSet<u64>,
    transfers: HashSet<(u64, u64)>,
    locked: HashSet<(u64, u64)>,
}

impl EpochLock {
    pub fn new() -> Self {
        EpochLock { epoch: HashMap::from([(0, 1)]), held: HashSet::from([0]), transfers: HashSet::new(), locked: HashSet::new() }
    }

    pub fn grant(&mut self, node: u64, to: u64, e: u64) -> bool {
        if self.held.contains(&node) && self.epoch.contains_key(&node) && e > self.epoch[&node] {
            self.held.remove(&node);
            self.transfers.insert((e, to));
            return true;
        }
        false
    }

    pub fn accept(&mut self, node: u64, e: u64) -> bool {
        let stale = self.epoch.contains_key(&node) && e < self.epoch[&node];
        if self.transfers.contains(&(e, node)) && !stale {
            self.held.insert(node);
            self.epoch.insert(node, e);
            self.locked.insert((e, node));
            return true;
        }
        false
    }
}
