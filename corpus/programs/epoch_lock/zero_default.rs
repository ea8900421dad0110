//! Epochs start at 1, so 0 can stand for a node that has seen none.
use std::collections::{HashMap, HashSet};

#[derive(PartialEq, Eq, Hash, Clone, Copy)]
struct Notice(u64, u64);

#[derive(Default)]
pub struct EpochLockMachine {
    epoch: HashMap<u64, u64>,
    held: HashSet<u64>,
    transfers: HashSet<Notice>,
    locked: HashSet<Notice>,
}

impl EpochLockMachine {
    pub fn new() -> Self {
        let mut lock = Self::default();
        lock.take(0, 1);
        lock
    }

    fn take(&mut self, node: u64, epoch: u64) {
        self.held.insert(node);
        self.epoch.insert(node, epoch);
    }

    fn seen(&self, node: u64) -> u64 {
        self.epoch.get(&node).copied().unwrap_or(0)
    }

    pub fn grant(&mut self, node: u64, to: u64, e: u64) -> Option<()> {
        if e <= self.seen(node) {
            return None;
        }
        self.held.take(&node)?;
        self.transfers.insert(Notice(e, to));
        Some(())
    }

    pub fn accept(&mut self, node: u64, e: u64) -> Option<()> {
        let notice = *self.transfers.get(&Notice(e, node))?;
        if e <= self.seen(node) {
            return None;
        }
        self.take(node, e);
        self.locked.insert(notice);
        Some(())
    }
}
