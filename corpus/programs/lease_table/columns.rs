use std::collections::{HashMap, HashSet};

pub struct Lease {
    pub holder: String,
    pub fence: u64,
    pub renewed: bool,
}

#[derive(Default)]
pub struct LeaseTable {
    grants: HashMap<String, (String, u64)>,
    stale: HashSet<String>,
    last_fence: u64,
}

impl LeaseTable {
    pub fn view_leases(&self) -> HashMap<String, Lease> {
        self.grants
            .iter()
            .map(|(r, (holder, fence))| {
                (
                    r.clone(),
                    Lease {
                        holder: holder.clone(),
                        fence: *fence,
                        renewed: !self.stale.contains(r),
                    },
                )
            })
            .collect()
    }

    pub fn acquire(&mut self, resource: String, client: String) -> Option<u64> {
        if self.grants.contains_key(&resource) {
            return None;
        }
        self.last_fence += 1;
        self.stale.remove(&resource);
        self.grants.insert(resource, (client, self.last_fence));
        Some(self.last_fence)
    }

    pub fn renew(&mut self, resource: String, fence: u64) -> bool {
        let ok = self.grants.get(&resource).is_some_and(|g| g.1 == fence);
        if ok {
            self.stale.remove(&resource);
        }
        ok
    }

    pub fn age(&mut self, resource: String) -> bool {
        self.grants.contains_key(&resource)
            && (self.stale.insert(resource.clone()) || self.grants.remove(&resource).is_some())
    }

    pub fn release(&mut self, resource: String, client: String) -> bool {
        self.grants.get(&resource).is_some_and(|g| g.0 == client)
            && self.grants.remove(&resource).is_some()
    }
}
