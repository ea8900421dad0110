use std::collections::hash_map::{Entry, HashMap};

pub struct Lease {
    holder: String,
    fence: u64,
    renewed: bool,
}

#[derive(Default)]
pub struct LeaseTable {
    leases: HashMap<String, Lease>,
    last_fence: u64,
}

impl LeaseTable {
    pub fn acquire(&mut self, resource: String, client: String) -> Option<u64> {
        let Entry::Vacant(slot) = self.leases.entry(resource) else {
            return None;
        };
        self.last_fence += 1;
        Some(
            slot.insert(Lease {
                holder: client,
                fence: self.last_fence,
                renewed: true,
            })
            .fence,
        )
    }

    pub fn renew(&mut self, resource: String, fence: u64) -> bool {
        match self.leases.get_mut(&resource) {
            Some(lease) if lease.fence == fence => lease.renewed = true,
            _ => return false,
        }
        true
    }

    pub fn age(&mut self, resource: String) -> bool {
        let Entry::Occupied(mut slot) = self.leases.entry(resource) else {
            return false;
        };
        if !std::mem::take(&mut slot.get_mut().renewed) {
            slot.remove();
        }
        true
    }

    pub fn release(&mut self, resource: String, client: String) -> bool {
        match self.leases.entry(resource) {
            Entry::Occupied(slot) if slot.get().holder == client => {
                slot.remove();
                true
            }
            _ => false,
        }
    }
}
