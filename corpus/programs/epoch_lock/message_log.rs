use std::collections::HashMap;

#[derive(Clone, PartialEq)]
struct Notice {
    node: usize,
    epoch: usize,
}

/// The network is a log: a message stays in it, and may be there twice.
pub struct EpochLock {
    epoch: HashMap<usize, usize>,
    held: Vec<usize>,
    transfers: Vec<Notice>,
    locked: Vec<Notice>,
}

impl EpochLock {
    pub fn new() -> EpochLock {
        let mut epoch = HashMap::new();
        epoch.insert(0, 1);
        EpochLock { epoch, held: vec![0], transfers: vec![], locked: vec![] }
    }

    pub fn grant(&mut self, node: usize, to: usize, e: usize) -> Result<(), ()> {
        match self.epoch.get(&node) {
            Some(&mine) if e > mine && self.held.contains(&node) => {
                self.held.retain(|&n| n != node);
                self.transfers.push(Notice { node: to, epoch: e });
                Ok(())
            }
            _ => Err(()),
        }
    }

    pub fn accept(&mut self, node: usize, e: usize) -> Result<(), ()> {
        let delivered = self.transfers.iter().any(|m| m.node == node && m.epoch == e);
        let fresh = self.epoch.get(&node).map_or(true, |&mine| e > mine);
        if !(delivered && fresh) {
            return Err(());
        }
        self.held.push(node);
        self.epoch.insert(node, e);
        self.locked.push(Notice { node, epoch: e });
        Ok(())
    }
}
