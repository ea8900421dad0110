use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct ShardedStore {
    known: BTreeSet<u32>,
    owned: BTreeSet<(u32, u32)>,
    table: BTreeMap<(u32, u32), u32>,
    moving: BTreeSet<(u32, u32, u32)>,
}

impl ShardedStore {
    pub fn assign(&mut self, server: u32, key: u32) -> bool {
        if !self.known.insert(key) {
            return false;
        }
        self.owned.insert((server, key));
        true
    }

    pub fn put(&mut self, server: u32, key: u32, value: u32) -> bool {
        if !self.owned.contains(&(server, key)) {
            return false;
        }
        self.table.insert((server, key), value);
        true
    }

    pub fn send(&mut self, server: u32, to: u32, key: u32) -> bool {
        let slot = (server, key);
        if !self.table.contains_key(&slot) {
            return false;
        }
        if server != to {
            self.moving.insert((to, key, self.table[&slot]));
            self.table.remove(&slot);
            self.owned.remove(&slot);
        }
        true
    }

    pub fn receive(&mut self, (to, key, value): (u32, u32, u32)) -> bool {
        if !self.moving.remove(&(to, key, value)) {
            return false;
        }
        self.table.insert((to, key), value);
        self.owned.insert((to, key));
        true
    }
}
