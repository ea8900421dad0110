use std::collections::HashSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pair {
    pub asker: u64,
    pub asked: u64,
}

impl Pair {
    fn reversed(self) -> Pair {
        Pair { asker: self.asked, asked: self.asker }
    }
}

#[derive(Debug)]
pub enum Refusal {
    Started,
    UnknownNode,
    OwnRequest,
    NotRequested,
    Deferred,
    RepliesMissing,
    NotHolding,
    StillHolding,
}

#[derive(Debug, Default)]
pub struct RicartAgrawala {
    nodes: HashSet<u64>,
    started: bool,
    requested: HashSet<Pair>,
    replied: HashSet<Pair>,
    holds: HashSet<u64>,
}

impl RicartAgrawala {
    fn member(&self, n: u64) -> Result<(), Refusal> {
        self.nodes.contains(&n).then_some(()).ok_or(Refusal::UnknownNode)
    }

    pub fn add_node(&mut self, n: u64) -> Result<(), Refusal> {
        if self.started {
            return Err(Refusal::Started);
        }
        self.nodes.insert(n);
        Ok(())
    }

    pub fn request(&mut self, asker: u64, asked: u64) -> Result<(), Refusal> {
        self.member(asker)?;
        self.member(asked)?;
        if asker == asked {
            return Err(Refusal::OwnRequest);
        }
        self.requested.insert(Pair { asker, asked });
        Ok(())
    }

    pub fn reply(&mut self, asker: u64, asked: u64) -> Result<(), Refusal> {
        let pair = Pair { asker, asked };
        if !self.requested.contains(&pair) {
            return Err(Refusal::NotRequested);
        }
        if self.holds.contains(&asked) || self.replied.contains(&pair.reversed()) {
            return Err(Refusal::Deferred);
        }
        self.requested.remove(&pair);
        self.replied.insert(pair);
        Ok(())
    }

    pub fn enter(&mut self, n: u64) -> Result<(), Refusal> {
        self.member(n)?;
        for &other in &self.nodes {
            if other != n && !self.replied.contains(&Pair { asker: n, asked: other }) {
                return Err(Refusal::RepliesMissing);
            }
        }
        self.started = true;
        self.holds.insert(n);
        Ok(())
    }

    pub fn leave(&mut self, n: u64) -> Result<(), Refusal> {
        if self.holds.remove(&n) { Ok(()) } else { Err(Refusal::NotHolding) }
    }

    pub fn forget(&mut self, p: Pair) -> Result<(), Refusal> {
        if self.holds.contains(&p.asker) {
            return Err(Refusal::StillHolding);
        }
        self.replied.remove(&p);
        Ok(())
    }
}
