use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub asker: u32,
    pub asked: u32,
}

pub struct Denied;

#[derive(Default)]
pub struct RicartAgrawala {
    nodes: BTreeSet<u32>,
    started: bool,
    requested: BTreeSet<Pair>,
    replied: BTreeSet<Pair>,
    holds: BTreeSet<u32>,
}

impl RicartAgrawala {
    pub fn add_node(&mut self, n: u32) -> Result<bool, Denied> {
        if self.started { Err(Denied) } else { Ok(self.nodes.insert(n)) }
    }

    pub fn request(&mut self, asker: u32, asked: u32) -> Result<bool, Denied> {
        if self.nodes.contains(&asker) && self.nodes.contains(&asked) && asker != asked {
            Ok(self.requested.insert(Pair { asker, asked }))
        } else {
            Err(Denied)
        }
    }

    pub fn reply(&mut self, asker: u32, asked: u32) -> Result<bool, Denied> {
        let defers = self.holds.contains(&asked) || self.replied.contains(&Pair { asker: asked, asked: asker });
        if !defers && self.requested.remove(&Pair { asker, asked }) {
            Ok(self.replied.insert(Pair { asker, asked }))
        } else {
            Err(Denied)
        }
    }

    pub fn enter(&mut self, n: u32) -> Result<bool, Denied> {
        let agreed = self.nodes.iter().all(|&asked| asked == n || self.replied.contains(&Pair { asker: n, asked }));
        if agreed && self.nodes.contains(&n) {
            self.started = true;
            Ok(self.holds.insert(n))
        } else {
            Err(Denied)
        }
    }

    pub fn leave(&mut self, n: u32) -> Result<(), Denied> {
        self.holds.take(&n).ok_or(Denied)?;
        self.replied.retain(|p| p.asker != n);
        Ok(())
    }

    pub fn forget(&mut self, p: Pair) -> Result<bool, Denied> {
        if self.holds.contains(&p.asker) { Err(Denied) } else { Ok(self.replied.remove(&p)) }
    }
}
