use std::collections::HashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fence(u64);

#[derive(Debug)]
pub enum LeaseError {
    HeldBy(String),
    Free,
    Stale { current: Fence },
}

pub struct Lease {
    holder: String,
    fence: Fence,
    renewed: bool,
}

#[derive(Default)]
pub struct LockService {
    leases: HashMap<String, Lease>,
    last_fence: Fence,
}

impl LockService {
    fn lease(&mut self, resource: &str) -> Result<&mut Lease, LeaseError> {
        self.leases.get_mut(resource).ok_or(LeaseError::Free)
    }

    pub fn acquire(
        &mut self,
        resource: &str,
        client: impl Into<String>,
    ) -> Result<Fence, LeaseError> {
        if let Ok(held) = self.lease(resource) {
            return Err(LeaseError::HeldBy(held.holder.clone()));
        }
        self.last_fence.0 += 1;
        let fence = self.last_fence;
        self.leases.insert(
            resource.to_string(),
            Lease {
                holder: client.into(),
                fence,
                renewed: true,
            },
        );
        Ok(fence)
    }

    pub fn renew(&mut self, resource: &str, fence: Fence) -> Result<(), LeaseError> {
        let lease = self.lease(resource)?;
        if lease.fence != fence {
            return Err(LeaseError::Stale {
                current: lease.fence,
            });
        }
        lease.renewed = true;
        Ok(())
    }

    pub fn age(&mut self, resource: &str) -> Result<(), LeaseError> {
        let lease = self.lease(resource)?;
        if lease.renewed {
            lease.renewed = false;
        } else {
            self.leases.remove(resource);
        }
        Ok(())
    }

    pub fn release(&mut self, resource: &str, client: &str) -> Result<(), LeaseError> {
        let holder = &self.lease(resource)?.holder;
        if holder != client {
            return Err(LeaseError::HeldBy(holder.clone()));
        }
        self.leases.remove(resource);
        Ok(())
    }
}
