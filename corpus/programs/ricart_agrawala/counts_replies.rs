//! Replies come only from other members, so it is enough to count them.
use std::collections::BTreeSet;

type Outcome = Result<(), &'static str>;

fn check(holds: bool, complaint: &'static str) -> Outcome {
    if holds { Ok(()) } else { Err(complaint) }
}

#[derive(Default)]
pub struct RicartAgrawala {
    nodes: BTreeSet<u64>,
    started: bool,
    requested: BTreeSet<(u64, u64)>,
    replied: BTreeSet<(u64, u64)>,
    holds: BTreeSet<u64>,
}

impl RicartAgrawala {
    pub fn add_node(&mut self, n: u64) -> Outcome {
        check(!self.started, "the group is closed")?;
        self.nodes.insert(n);
        Ok(())
    }

    pub fn request(&mut self, asker: u64, asked: u64) -> Outcome {
        check(self.nodes.contains(&asker) && self.nodes.contains(&asked), "no such node")?;
        check(asker != asked, "a node does not ask itself")?;
        self.requested.insert((asker, asked));
        Ok(())
    }

    pub fn reply(&mut self, asker: u64, asked: u64) -> Outcome {
        check(!self.holds.contains(&asked), "busy")?;
        check(!self.replied.contains(&(asked, asker)), "has priority")?;
        check(self.requested.remove(&(asker, asked)), "no such request")?;
        self.replied.insert((asker, asked));
        Ok(())
    }

    pub fn enter(&mut self, n: u64) -> Outcome {
        check(self.nodes.contains(&n), "no such node")?;
        let replies = self.replied.iter().filter(|(asker, _)| *asker == n).count();
        check(replies == self.nodes.len() - 1, "replies are missing")?;
        self.holds.insert(n);
        self.started = true;
        Ok(())
    }

    pub fn leave(&mut self, n: u64) -> Outcome {
        check(self.holds.remove(&n), "not inside")
    }

    pub fn forget(&mut self, p: (u64, u64)) -> Outcome {
        check(!self.holds.contains(&p.0), "still inside")?;
        self.replied.remove(&p);
        Ok(())
    }
}
