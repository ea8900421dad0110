use std::collections::{BTreeMap, BTreeSet};

pub struct EpochLock {
    epoch: BTreeMap<u32, u64>,
    held: BTreeSet<u32>,
    transfers: BTreeSet<(u64, u32)>,
    locked: BTreeSet<(u64, u32)>,
}

impl Default for EpochLock {
    fn default() -> Self {
        EpochLock { epoch: [(0, 1)].into(), held: [0].into(), transfers: Default::default(), locked: Default::default() }
    }
}

impl EpochLock {
    // None sorts below every Some, so a node that has seen no epoch takes any.
    fn is_news(&self, node: u32, e: u64) -> bool {
        Some(e) > self.epoch.get(&node).copied()
    }

    pub fn grant(&mut self, node: u32, to: u32, e: u64) -> bool {
        let ok = self.is_news(node, e) && self.held.remove(&node);
        if ok {
            self.transfers.insert((e, to));
        }
        ok
    }

    pub fn accept(&mut self, node: u32, e: u64) -> bool {
        let ok = self.is_news(node, e) && self.transfers.contains(&(e, node));
        if ok {
            self.epoch.insert(node, e);
            self.held.insert(node);
            self.locked.insert((e, node));
        }
        ok
    }
}
