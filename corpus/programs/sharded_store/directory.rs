//! A key has one owner at a time, so a directory says which.
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct ShardedStore {
    known: BTreeSet<u64>,
    owner_of: BTreeMap<u64, u64>,
    table: BTreeMap<(u64, u64), u64>,
    moving: BTreeSet<(u64, u64, u64)>,
}

impl ShardedStore {
    pub fn view_owned(&self) -> BTreeSet<(u64, u64)> {
        self.owner_of.iter().map(|(&key, &server)| (server, key)).collect()
    }

    pub fn assign(&mut self, server: u64, key: u64) -> Result<(), &'static str> {
        if self.known.contains(&key) {
            return Err("the key has been assigned");
        }
        self.known.insert(key);
        self.owner_of.insert(key, server);
        Ok(())
    }

    pub fn put(&mut self, server: u64, key: u64, value: u64) -> Result<(), &'static str> {
        if self.owner_of.get(&key) != Some(&server) {
            return Err("wrong server");
        }
        self.table.insert((server, key), value);
        Ok(())
    }

    pub fn send(&mut self, server: u64, to: u64, key: u64) -> Result<(), &'static str> {
        let value = self.table.remove(&(server, key)).ok_or("nothing to send")?;
        self.owner_of.remove(&key);
        self.moving.insert((to, key, value));
        Ok(())
    }

    pub fn receive(&mut self, t: (u64, u64, u64)) -> Result<(), &'static str> {
        let (to, key, value) = self.moving.take(&t).ok_or("no such transfer")?;
        self.owner_of.insert(key, to);
        self.table.insert((to, key), value);
        Ok(())
    }
}
