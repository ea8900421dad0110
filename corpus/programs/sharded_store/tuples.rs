use std::collections::{BTreeMap, BTreeSet};

type Server = u16;
type Key = u32;
type Value = u64;

#[derive(Default)]
pub struct ShardedStore {
    known: BTreeSet<Key>,
    owned: BTreeSet<(Server, Key)>,
    table: BTreeMap<(Server, Key), Value>,
    moving: BTreeSet<(Server, Key, Value)>,
}

impl ShardedStore {
    pub fn assign(&mut self, server: Server, key: Key) -> bool {
        // A new key has no owner yet, so the second insertion succeeds too.
        self.known.insert(key) && self.owned.insert((server, key))
    }

    pub fn put(&mut self, server: Server, key: Key, value: Value) -> bool {
        self.owned.get(&(server, key)).map(|&slot| self.table.insert(slot, value)).is_some()
    }

    pub fn send(&mut self, server: Server, to: Server, key: Key) -> bool {
        if let Some(value) = self.table.remove(&(server, key)) {
            self.owned.remove(&(server, key));
            self.moving.insert((to, key, value));
            return true;
        }
        false
    }

    pub fn receive(&mut self, transfer: (Server, Key, Value)) -> bool {
        if let Some((to, key, value)) = self.moving.take(&transfer) {
            self.owned.insert((to, key));
            self.table.insert((to, key), value);
            return true;
        }
        false
    }
}
