use std::collections::HashSet;

#[derive(Default)]
pub struct RicartAgrawala {
    nodes: HashSet<u64>,
    started: bool,
    requested: HashSet<(u64, u64)>,
    replied: HashSet<(u64, u64)>,
    holds: HashSet<u64>,
}

impl RicartAgrawala {
    pub fn add_node(&mut self, n: u64) -> bool {
        if self.started {
            return false;
        }
        self.nodes.insert(n);
        true
    }

    pub fn request(&mut self, from: u64, to: u64) -> bool {
        if from == to || !self.nodes.contains(&from) || !self.nodes.contains(&to) {
            return false;
        }
        self.requested.insert((from, to));
        true
    }

    pub fn reply(&mut self, from: u64, to: u64) -> bool {
        if self.holds.contains(&to) || self.replied.contains(&(from, to)) || !self.requested.remove(&(from, to)) {
            return false;
        }
        self.replied.insert((from, to));
        true
    }

    pub fn enter(&mut self, n: u64) -> bool {
        if !self.nodes.contains(&n) || self.nodes.iter().any(|&m| m != n && !self.replied.contains(&(n, m))) {
            return false;
        }
        self.started = true;
        self.holds.insert(n);
        true
    }

    pub fn leave(&mut self, n: u64) -> bool {
        self.holds.remove(&n)
    }

    pub fn forget(&mut self, (from, to): (u64, u64)) -> bool {
        if self.holds.contains(&from) {
            return false;
        }
        self.replied.remove(&(from, to));
        true
    }
}
