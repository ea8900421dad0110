use std::collections::{HashMap, HashSet};

pub type Node = u64;
pub type Epoch = u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Notice {
    pub epoch: Epoch,
    pub node: Node,
}

#[derive(Debug)]
pub enum Error {
    NotHolder,
    StaleEpoch,
    NoSuchTransfer,
}

pub struct EpochLock {
    epoch: HashMap<Node, Epoch>,
    held: HashSet<Node>,
    transfers: HashSet<Notice>,
    locked: HashSet<Notice>,
}

impl EpochLock {
    pub fn new() -> Self {
        Self { epoch: HashMap::from([(0, 1)]), held: HashSet::from([0]), transfers: HashSet::new(), locked: HashSet::new() }
    }

    pub fn grant(&mut self, node: Node, to: Node, e: Epoch) -> Result<(), Error> {
        if !self.held.contains(&node) {
            return Err(Error::NotHolder);
        }
        let current = *self.epoch.get(&node).ok_or(Error::NotHolder)?;
        if e <= current {
            return Err(Error::StaleEpoch);
        }
        self.held.remove(&node);
        self.transfers.insert(Notice { epoch: e, node: to });
        Ok(())
    }

    pub fn accept(&mut self, node: Node, e: Epoch) -> Result<(), Error> {
        let notice = Notice { epoch: e, node };
        if !self.transfers.contains(&notice) {
            return Err(Error::NoSuchTransfer);
        }
        if let Some(&current) = self.epoch.get(&node) {
            if e <= current {
                return Err(Error::StaleEpoch);
            }
        }
        self.held.insert(node);
        self.epoch.insert(node, e);
        self.locked.insert(notice);
        Ok(())
    }
}
