use std::collections::{HashMap, HashSet, VecDeque};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot(usize, usize);

#[derive(Clone, PartialEq)]
pub struct Transfer {
    pub key: usize,
    pub value: usize,
    pub to: usize,
}

#[derive(Default)]
pub struct ShardedStore {
    known: HashSet<usize>,
    owned: HashSet<Slot>,
    table: HashMap<Slot, usize>,
    /// In the order of sending, though they may arrive in any.
    moving: VecDeque<Transfer>,
}

impl ShardedStore {
    pub fn assign(&mut self, server: usize, key: usize) -> Option<()> {
        if self.known.contains(&key) {
            return None;
        }
        self.known.insert(key);
        self.owned.insert(Slot(server, key));
        Some(())
    }

    pub fn put(&mut self, server: usize, key: usize, value: usize) -> Option<()> {
        let slot = *self.owned.get(&Slot(server, key))?;
        self.table.insert(slot, value);
        Some(())
    }

    pub fn send(&mut self, server: usize, to: usize, key: usize) -> Option<()> {
        let (slot, value) = self.table.remove_entry(&Slot(server, key))?;
        self.owned.remove(&slot);
        self.moving.push_back(Transfer { key, value, to });
        Some(())
    }

    pub fn receive(&mut self, t: &Transfer) -> Option<()> {
        let at = self.moving.iter().position(|other| other == t)?;
        self.moving.remove(at);
        self.owned.insert(Slot(t.to, t.key));
        self.table.insert(Slot(t.to, t.key), t.value);
        Some(())
    }
}
