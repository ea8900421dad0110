use std::collections::BTreeSet;

#[derive(Default)]
pub struct RicartAgrawala {
    nodes: BTreeSet<u64>,
    started: bool,
    requested: BTreeSet<(u64, u64)>,
    replied: BTreeSet<(u64, u64)>,
    inside: Option<u64>,
}

impl RicartAgrawala {
    pub fn view_holds(&self) -> Vec<u64> {
        match self.inside {
            Some(n) => vec![n],
            None => Vec::new(),
        }
    }

    pub fn add_node(&mut self, n: u64) -> Result<(), ()> {
        match self.started {
            true => Err(()),
            false => {
                self.nodes.insert(n);
                Ok(())
            }
        }
    }

    pub fn request(&mut self, asker: u64, asked: u64) -> Result<(), ()> {
        match (self.nodes.get(&asker), self.nodes.get(&asked)) {
            (Some(a), Some(b)) if a != b => {
                self.requested.insert((asker, asked));
                Ok(())
            }
            _ => Err(()),
        }
    }

    pub fn reply(&mut self, asker: u64, asked: u64) -> Result<(), ()> {
        if self.inside == Some(asked) || self.replied.contains(&(asked, asker)) {
            return Err(());
        }
        let request = self.requested.take(&(asker, asked)).ok_or(())?;
        self.replied.insert(request);
        Ok(())
    }

    pub fn enter(&mut self, n: u64) -> Result<(), ()> {
        let awaited = self.nodes.iter().find(|&&other| other != n && !self.replied.contains(&(n, other)));
        if awaited.is_some() || !self.nodes.contains(&n) {
            return Err(());
        }
        self.started = true;
        self.inside = Some(n);
        Ok(())
    }

    pub fn leave(&mut self, n: u64) -> Result<(), ()> {
        if self.inside != Some(n) {
            return Err(());
        }
        self.inside = None;
        Ok(())
    }

    pub fn forget(&mut self, p: (u64, u64)) -> Result<(), ()> {
        if self.inside == Some(p.0) {
            return Err(());
        }
        self.replied.remove(&p);
        Ok(())
    }
}
