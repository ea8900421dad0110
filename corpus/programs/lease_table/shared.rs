use std::collections::HashMap;
use std::sync::Mutex;

#[derive(Clone)]
pub struct Lease {
    holder: String,
    fence: u64,
    renewed: bool,
}

struct Inner {
    map: HashMap<String, Lease>,
    next: u64,
}

pub struct LeaseTable {
    inner: Mutex<Inner>,
}

impl LeaseTable {
    pub fn new() -> Self {
        Self {
            inner: Mutex::new(Inner {
                map: HashMap::new(),
                next: 0,
            }),
        }
    }

    pub fn view_leases(&self) -> HashMap<String, Lease> {
        self.inner.lock().unwrap().map.clone()
    }

    pub fn view_last_fence(&self) -> u64 {
        self.inner.lock().unwrap().next
    }

    pub fn acquire(&self, resource: &str, client: &str) -> Option<u64> {
        let mut inner = self.inner.lock().unwrap();
        if inner.map.contains_key(resource) {
            return None;
        }
        inner.next += 1;
        let fence = inner.next;
        inner.map.insert(
            resource.to_owned(),
            Lease {
                holder: client.to_owned(),
                fence,
                renewed: true,
            },
        );
        Some(fence)
    }

    pub fn renew(&self, resource: &str, fence: u64) -> Option<()> {
        let mut inner = self.inner.lock().unwrap();
        let lease = inner.map.get_mut(resource)?;
        (lease.fence == fence).then(|| lease.renewed = true)
    }

    pub fn age(&self, resource: &str) -> bool {
        let mut inner = self.inner.lock().unwrap();
        let held = inner.map.contains_key(resource);
        inner
            .map
            .retain(|name, lease| name != resource || std::mem::take(&mut lease.renewed));
        held
    }

    pub fn release(&self, resource: &str, client: &str) -> bool {
        let mut inner = self.inner.lock().unwrap();
        inner.map.get(resource).is_some_and(|l| l.holder == client)
            && inner.map.remove(resource).is_some()
    }
}
