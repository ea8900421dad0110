#[derive(Clone, Copy, PartialEq)]
pub struct Pair(pub usize, pub usize);

fn add<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

#[derive(Default)]
pub struct RicartAgrawala {
    nodes: Vec<usize>,
    started: bool,
    requested: Vec<Pair>,
    replied: Vec<Pair>,
    holds: Vec<usize>,
}

impl RicartAgrawala {
    pub fn add_node(&mut self, n: usize) -> bool {
        if !self.started {
            add(&mut self.nodes, n);
        }
        !self.started
    }

    pub fn request(&mut self, asker: usize, asked: usize) -> bool {
        if asker == asked || !self.nodes.contains(&asker) || !self.nodes.contains(&asked) {
            return false;
        }
        add(&mut self.requested, Pair(asker, asked));
        true
    }

    pub fn reply(&mut self, asker: usize, asked: usize) -> bool {
        let pair = Pair(asker, asked);
        if !self.requested.contains(&pair) || self.holds.contains(&asked) || self.replied.contains(&Pair(asked, asker)) {
            return false;
        }
        self.requested.retain(|p| *p != pair);
        add(&mut self.replied, pair);
        true
    }

    pub fn enter(&mut self, n: usize) -> bool {
        let missing = self.nodes.iter().filter(|&&other| other != n).any(|&other| !self.replied.contains(&Pair(n, other)));
        if missing || !self.nodes.contains(&n) {
            return false;
        }
        self.started = true;
        add(&mut self.holds, n);
        true
    }

    pub fn leave(&mut self, n: usize) -> bool {
        let held = self.holds.contains(&n);
        self.holds.retain(|&holder| holder != n);
        held
    }

    pub fn forget(&mut self, pair: Pair) -> bool {
        if self.holds.contains(&pair.0) {
            return false;
        }
        self.replied.retain(|p| *p != pair);
        true
    }
}
