use std::collections::HashMap;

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
        self.last_fence += 1;
        let fence = self.last_fence;
        let lease = self.leases.entry(resource).or_insert(Lease {
            holder: client,
            fence,
            renewed: true,
        });
        (lease.fence == fence).then_some(fence)
    }

    pub fn renew(&mut self, resource: String, fence: u64) -> Option<()> {
        let lease = self.leases.get_mut(&resource)?;
        (lease.fence == fence).then(|| lease.renewed = true)
    }

    pub fn age(&mut self, resource: String) -> Option<()> {
        if self.leases.get(&resource)?.renewed {
            self.leases
                .entry(resource)
                .and_modify(|l| l.renewed = false);
        } else {
            self.leases.remove(&resource);
        }
        Some(())
    }

    pub fn release(&mut self, resource: String, client: String) -> bool {
        self.leases.get(&resource).map(|l| &l.holder) == Some(&client)
            && self.leases.remove(&resource).is_some()
    }
}
