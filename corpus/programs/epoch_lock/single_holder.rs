use std::collections::{BTreeMap, BTreeSet};

#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
pub struct Notice {
    epoch: u64,
    node: u64,
}

pub struct EpochLock {
    /// Nobody, while the lock is on its way.
    holder: Option<u64>,
    epoch: BTreeMap<u64, u64>,
    transfers: BTreeSet<Notice>,
    locked: BTreeSet<Notice>,
}

impl EpochLock {
    pub fn new() -> Self {
        Self { holder: Some(0), epoch: BTreeMap::from([(0, 1)]), transfers: BTreeSet::new(), locked: BTreeSet::new() }
    }

    pub fn view_held(&self) -> BTreeSet<u64> {
        self.holder.into_iter().collect()
    }

    pub fn grant(&mut self, node: u64, to: u64, e: u64) -> bool {
        if self.holder != Some(node) || e <= self.epoch[&node] {
            return false;
        }
        self.holder = None;
        self.transfers.insert(Notice { epoch: e, node: to });
        true
    }

    pub fn accept(&mut self, node: u64, e: u64) -> bool {
        let notice = Notice { epoch: e, node };
        if !self.transfers.contains(&notice) || matches!(self.epoch.get(&node), Some(&seen) if seen >= e) {
            return false;
        }
        self.holder = Some(node);
        self.epoch.insert(node, e);
        self.locked.insert(notice);
        true
    }
}
