use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Lease {
    holder: String,
    fence: usize,
    renewed: bool,
}

#[derive(Default)]
pub struct LeaseTable {
    rows: Vec<(String, Lease)>,
    last_fence: usize,
}

impl LeaseTable {
    pub fn view_leases(&self) -> BTreeMap<String, Lease> {
        self.rows.iter().cloned().collect()
    }

    fn find(&self, resource: &str) -> Option<usize> {
        self.rows.iter().position(|(name, _)| name == resource)
    }

    pub fn acquire(&mut self, resource: String, client: String) -> Option<usize> {
        if self.find(&resource).is_some() {
            return None;
        }
        self.last_fence += 1;
        self.rows.push((
            resource,
            Lease {
                holder: client,
                fence: self.last_fence,
                renewed: true,
            },
        ));
        Some(self.last_fence)
    }

    pub fn renew(&mut self, resource: String, fence: usize) -> Option<()> {
        let i = self.find(&resource)?;
        (self.rows[i].1.fence == fence).then(|| self.rows[i].1.renewed = true)
    }

    pub fn age(&mut self, resource: String) -> Option<()> {
        let i = self.find(&resource)?;
        if !std::mem::replace(&mut self.rows[i].1.renewed, false) {
            self.rows.remove(i);
        }
        Some(())
    }

    pub fn release(&mut self, resource: String, client: String) -> Option<()> {
        let i = self
            .find(&resource)
            .filter(|&i| self.rows[i].1.holder == client)?;
        self.rows.remove(i);
        Some(())
    }
}
