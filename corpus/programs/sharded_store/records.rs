use std::collections::{HashMap, HashSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    pub server: u64,
    pub key: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Transfer {
    pub to: u64,
    pub key: u64,
    pub value: u64,
}

#[derive(Debug, PartialEq)]
pub enum StoreError {
    AlreadyAssigned,
    NotOwner,
    NoValue,
    NotInFlight,
}

#[derive(Debug, Default)]
pub struct ShardedStore {
    known: HashSet<u64>,
    owned: HashSet<Slot>,
    table: HashMap<Slot, u64>,
    moving: HashSet<Transfer>,
}

impl ShardedStore {
    pub fn assign(&mut self, server: u64, key: u64) -> Result<(), StoreError> {
        if !self.known.insert(key) {
            return Err(StoreError::AlreadyAssigned);
        }
        self.owned.insert(Slot { server, key });
        Ok(())
    }

    pub fn put(&mut self, server: u64, key: u64, value: u64) -> Result<(), StoreError> {
        let slot = Slot { server, key };
        if !self.owned.contains(&slot) {
            return Err(StoreError::NotOwner);
        }
        self.table.insert(slot, value);
        Ok(())
    }

    pub fn send(&mut self, server: u64, to: u64, key: u64) -> Result<(), StoreError> {
        let slot = Slot { server, key };
        let value = self.table.remove(&slot).ok_or(StoreError::NoValue)?;
        self.owned.remove(&slot);
        self.moving.insert(Transfer { to, key, value });
        Ok(())
    }

    pub fn receive(&mut self, t: Transfer) -> Result<(), StoreError> {
        if !self.moving.remove(&t) {
            return Err(StoreError::NotInFlight);
        }
        let slot = Slot { server: t.to, key: t.key };
        self.table.insert(slot, t.value);
        self.owned.insert(slot);
        Ok(())
    }
}
