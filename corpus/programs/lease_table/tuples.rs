use std::collections::BTreeMap;

#[derive(Default)]
pub struct LeaseTable {
    leases: BTreeMap<String, (String, u64, bool)>,
    last_fence: u64,
}

impl LeaseTable {
    pub fn acquire(&mut self, resource: &str, client: &str) -> Option<u64> {
        if self.leases.contains_key(resource) {
            return None;
        }
        self.last_fence = self.last_fence.checked_add(1)?;
        self.leases
            .insert(resource.into(), (client.into(), self.last_fence, true));
        Some(self.last_fence)
    }

    pub fn renew(&mut self, resource: &str, fence: u64) -> Option<()> {
        self.leases
            .get_mut(resource)
            .filter(|l| l.1 == fence)
            .map(|l| l.2 = true)
    }

    pub fn age(&mut self, resource: &str) -> Option<()> {
        if let (key, (holder, fence, true)) = self.leases.remove_entry(resource)? {
            self.leases.insert(key, (holder, fence, false));
        }
        Some(())
    }

    pub fn release(&mut self, resource: &str, client: &str) -> Option<()> {
        self.leases
            .get(resource)
            .filter(|(holder, ..)| holder == client)?;
        self.leases.remove(resource).map(|_| ())
    }
}
