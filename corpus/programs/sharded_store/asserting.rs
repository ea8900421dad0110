use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct ShardedStore {
    known: HashSet<u64>,
    owned: HashSet<(u64, u64)>,
    table: HashMap<(u64, u64), u64>,
    moving: HashSet<(u64, u64, u64)>,
}

impl ShardedStore {
    pub fn assign(&mut self, server: u64, key: u64) -> bool {
        let is_new = self.known.insert(key);
        if is_new {
            self.owned.insert((server, key));
        }
        is_new
    }

    pub fn put(&mut self, server: u64, key: u64, value: u64) -> bool {
        let is_owner = self.owned.contains(&(server, key));
        if is_owner {
            debug_assert!(self.known.contains(&key));
            self.table.insert((server, key), value);
        }
        is_owner
    }

    pub fn send(&mut self, server: u64, to: u64, key: u64) -> bool {
        let Some(value) = self.table.remove(&(server, key)) else {
            return false;
        };
        let was_owner = self.owned.remove(&(server, key));
        assert!(was_owner, "a value on a server that does not own its key");
        self.moving.insert((to, key, value));
        true
    }

    pub fn receive(&mut self, t: (u64, u64, u64)) -> bool {
        let was_sent = self.moving.remove(&t);
        if was_sent {
            let previous = self.table.insert((t.0, t.1), t.2);
            assert!(previous.is_none(), "two copies of a key");
            self.owned.insert((t.0, t.1));
        }
        was_sent
    }
}
