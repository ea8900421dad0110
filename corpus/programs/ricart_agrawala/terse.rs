use std::collections::BTreeSet as Set;

#[derive(Default)]
pub struct RicartAgrawala {
    nodes: Set<u32>,
    started: bool,
    requested: Set<(u32, u32)>,
    replied: Set<(u32, u32)>,
    holds: Set<u32>,
}

impl RicartAgrawala {
    pub fn add_node(&mut self, n: u32) -> Option<bool> {
        (!self.started).then(|| self.nodes.insert(n))
    }

    pub fn request(&mut self, a: u32, b: u32) -> Option<bool> {
        (a != b && [a, b].iter().all(|n| self.nodes.contains(n))).then(|| self.requested.insert((a, b)))
    }

    pub fn reply(&mut self, a: u32, b: u32) -> Option<bool> {
        (!self.holds.contains(&b) && !self.replied.contains(&(b, a)) && self.requested.remove(&(a, b))).then(|| self.replied.insert((a, b)))
    }

    pub fn enter(&mut self, n: u32) -> Option<bool> {
        self.nodes.get(&n)?;
        self.nodes.iter().all(|&m| m == n || self.replied.contains(&(n, m))).then(|| {
            self.started = true;
            self.holds.insert(n)
        })
    }

    pub fn leave(&mut self, n: u32) -> Option<u32> {
        self.holds.take(&n)
    }

    pub fn forget(&mut self, p: (u32, u32)) -> Option<bool> {
        (!self.holds.contains(&p.0)).then(|| self.replied.remove(&p))
    }
}
