//! Each action has a question beside it, which a scheduler can ask first.
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(pub u16);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pair {
    pub asked: NodeId,
    pub asker: NodeId,
}

pub struct RicartAgrawala {
    started: bool,
    nodes: HashSet<NodeId>,
    holds: HashSet<NodeId>,
    requested: HashSet<Pair>,
    replied: HashSet<Pair>,
}

impl RicartAgrawala {
    pub fn new() -> Self {
        Self { started: false, nodes: HashSet::new(), holds: HashSet::new(), requested: HashSet::new(), replied: HashSet::new() }
    }

    fn has_consent(&self, asker: NodeId, asked: NodeId) -> bool {
        self.replied.contains(&Pair { asker, asked })
    }

    pub fn can_request(&self, asker: NodeId, asked: NodeId) -> bool {
        asker != asked && self.nodes.contains(&asker) && self.nodes.contains(&asked)
    }

    pub fn can_reply(&self, asker: NodeId, asked: NodeId) -> bool {
        self.requested.contains(&Pair { asker, asked }) && !self.holds.contains(&asked) && !self.has_consent(asked, asker)
    }

    pub fn can_enter(&self, n: NodeId) -> bool {
        self.nodes.contains(&n) && self.nodes.iter().copied().filter(|other| *other != n).all(|other| self.has_consent(n, other))
    }

    pub fn add_node(&mut self, n: NodeId) -> bool {
        if self.started {
            return false;
        }
        self.nodes.insert(n);
        true
    }

    pub fn request(&mut self, asker: NodeId, asked: NodeId) -> bool {
        let allowed = self.can_request(asker, asked);
        if allowed {
            self.requested.insert(Pair { asker, asked });
        }
        allowed
    }

    pub fn reply(&mut self, asker: NodeId, asked: NodeId) -> bool {
        let allowed = self.can_reply(asker, asked);
        if allowed {
            self.requested.remove(&Pair { asker, asked });
            self.replied.insert(Pair { asker, asked });
        }
        allowed
    }

    pub fn enter(&mut self, n: NodeId) -> bool {
        let allowed = self.can_enter(n);
        if allowed {
            self.holds.insert(n);
        }
        self.started |= allowed;
        allowed
    }

    pub fn leave(&mut self, n: NodeId) -> bool {
        self.holds.remove(&n)
    }

    pub fn forget(&mut self, p: &Pair) -> bool {
        let allowed = !self.holds.contains(&p.asker);
        if allowed {
            self.replied.remove(p);
        }
        allowed
    }
}
