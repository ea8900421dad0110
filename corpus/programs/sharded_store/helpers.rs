use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    key: u32,
    server: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transfer {
    pub to: u32,
    pub key: u32,
    pub value: u32,
}

impl From<Transfer> for Slot {
    fn from(transfer: Transfer) -> Slot {
        Slot { key: transfer.key, server: transfer.to }
    }
}

pub struct Refused;

pub struct ShardedStoreMachine {
    assigned_keys: BTreeSet<u32>,
    ownership: BTreeSet<Slot>,
    values: BTreeMap<Slot, u32>,
    in_flight: BTreeSet<Transfer>,
}

impl ShardedStoreMachine {
    pub fn new() -> Self {
        Self { assigned_keys: BTreeSet::new(), ownership: BTreeSet::new(), values: BTreeMap::new(), in_flight: BTreeSet::new() }
    }

    fn evict(&mut self, slot: Slot) -> Option<u32> {
        let value = *self.values.get(&slot)?;
        self.values.retain(|other, _| *other != slot);
        self.ownership.remove(&slot);
        Some(value)
    }

    pub fn assign(&mut self, server: u32, key: u32) -> Result<(), Refused> {
        match self.assigned_keys.insert(key) {
            true => self.ownership.insert(Slot { key, server }),
            false => return Err(Refused),
        };
        Ok(())
    }

    pub fn put(&mut self, server: u32, key: u32, value: u32) -> Result<(), Refused> {
        let slot = self.ownership.get(&Slot { key, server }).ok_or(Refused)?;
        self.values.insert(*slot, value);
        Ok(())
    }

    pub fn send(&mut self, server: u32, to: u32, key: u32) -> Result<(), Refused> {
        let value = self.evict(Slot { key, server }).ok_or(Refused)?;
        self.in_flight.insert(Transfer { to, key, value });
        Ok(())
    }

    pub fn receive(&mut self, transfer: Transfer) -> Result<(), Refused> {
        self.in_flight.take(&transfer).ok_or(Refused)?;
        self.ownership.insert(transfer.into());
        self.put(transfer.to, transfer.key, transfer.value)
    }
}
