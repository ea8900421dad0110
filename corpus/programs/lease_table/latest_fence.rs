use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Lease {
    holder: String,
    fence: u64,
    renewed: bool,
}

#[derive(Default)]
pub struct LeaseTable {
    leases: BTreeMap<String, Lease>,
    last_fence: u64,
}

impl LeaseTable {
    pub fn acquire(&mut self, resource: String, client: String) -> Result<u64, ()> {
        if self.leases.get(&resource).is_some() {
            return Err(());
        }
        self.last_fence += 1;
        self.leases.insert(
            resource,
            Lease {
                holder: client,
                fence: self.last_fence,
                renewed: true,
            },
        );
        Ok(self.last_fence)
    }

    pub fn renew(&mut self, resource: String, fence: u64) -> Result<(), ()> {
        let old = self.leases.get(&resource).cloned().ok_or(())?;
        if fence < old.fence || fence > self.last_fence {
            return Err(());
        }
        self.leases.insert(
            resource,
            Lease {
                renewed: true,
                ..old
            },
        );
        Ok(())
    }

    pub fn age(&mut self, resource: String) -> Result<(), ()> {
        let old = self.leases.remove(&resource).ok_or(())?;
        if old.renewed {
            self.leases.insert(
                resource,
                Lease {
                    renewed: false,
                    ..old
                },
            );
        }
        Ok(())
    }

    pub fn release(&mut self, resource: String, client: String) -> Result<(), ()> {
        if !self.leases.contains_key(&resource) || self.leases[&resource].holder != client {
            return Err(());
        }
        self.leases.remove(&resource);
        Ok(())
    }
}
