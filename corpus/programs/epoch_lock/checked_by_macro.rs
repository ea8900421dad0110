use std::collections::{BTreeMap, BTreeSet};

macro_rules! ensure {
    ($condition:expr, $why:expr) => {
        if !$condition {
            return Err($why);
        }
    };
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub u64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Notice {
    node: NodeId,
    epoch: u64,
}

const FIRST: NodeId = NodeId(0);

pub struct EpochLock {
    epoch: BTreeMap<NodeId, u64>,
    held: BTreeSet<NodeId>,
    transfers: BTreeSet<Notice>,
    locked: BTreeSet<Notice>,
}

impl EpochLock {
    pub fn new() -> Self {
        let mut lock = EpochLock { epoch: BTreeMap::new(), held: BTreeSet::new(), transfers: BTreeSet::new(), locked: BTreeSet::new() };
        lock.epoch.insert(FIRST, 1);
        lock.held.insert(FIRST);
        lock
    }

    pub fn grant(&mut self, node: NodeId, to: NodeId, epoch: u64) -> Result<(), &'static str> {
        ensure!(self.held.contains(&node), "not the holder");
        ensure!(self.epoch.get(&node).is_some_and(|own| *own < epoch), "the epoch must rise");
        self.transfers.insert(Notice { node: to, epoch });
        self.held.remove(&node);
        Ok(())
    }

    pub fn accept(&mut self, node: NodeId, epoch: u64) -> Result<(), &'static str> {
        ensure!(self.transfers.contains(&Notice { node, epoch }), "nothing was sent");
        ensure!(!self.epoch.get(&node).is_some_and(|own| *own >= epoch), "a repeated message");
        *self.epoch.entry(node).or_default() = epoch;
        self.locked.insert(Notice { node, epoch });
        self.held.insert(node);
        Ok(())
    }
}
