use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot { server: u64, key: u64 }

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Transfer { pub to: u64, pub key: u64, pub value: u64 }

#[derive(Default)]
pub struct ShardedStore {
    known: HashSet<u64>,
    owned: HashSet<Slot>,
    table: HashMap<Slot, u64>,
    moving: HashSet<Transfer>,
}

impl ShardedStore {
    pub fn assign(&mut self, server: u64, key: u64) -> Result<(), ()> {
        if self.known.contains(&key) {
            return Err(());
        }
        self.known.insert(key);
        self.owned.insert(Slot { server, key });
        Ok(())
    }

    pub fn put(&mut self, server: u64, key: u64, value: u64) -> Result<(), ()> {
        if !self.owned.contains(&Slot { server, key }) {
            return Err(());
        }
        *self.table.entry(Slot { server, key }).or_default() = value;
        Ok(())
    }

    pub fn send(&mut self, server: u64, to: u64, key: u64) -> Result<(), ()> {
        let slot = self.owned.take(&Slot { server, key }).ok_or(())?;
        let value = self.table.remove(&slot).unwrap_or_default();
        self.moving.insert(Transfer { to, key, value });
        Ok(())
    }

    pub fn receive(&mut self, t: Transfer) -> Result<(), ()> {
        let Transfer { to: server, key, value } = self.moving.take(&t).ok_or(())?;
        self.owned.insert(Slot { server, key });
        self.table.insert(Slot { server, key }, value);
        Ok(())
    }
}
