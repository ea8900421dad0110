#[derive(Default)]
pub struct Chamber {
    level: usize,
    gates: [bool; 2],
    berths: [bool; 2],
}

impl Chamber {
    pub fn view_lower_open(&self) -> bool {
        self.gates[0]
    }

    pub fn view_upper_open(&self) -> bool {
        self.gates[1]
    }

    pub fn view_boats(&self) -> usize {
        self.berths.iter().map(|&b| usize::from(b)).sum()
    }

    fn sealed(&self) -> bool {
        self.gates.iter().all(|g| !g)
    }

    fn moor(&mut self, taken: bool) -> bool {
        if self.sealed() {
            return false;
        }
        for berth in &mut self.berths {
            if *berth != taken {
                *berth = taken;
                return true;
            }
        }
        false
    }

    pub fn open_gate(&mut self) -> Option<()> {
        let gate = [0, 3].iter().position(|&l| l == self.level)?;
        self.sealed().then(|| self.gates[gate] = true)
    }

    pub fn close_gates(&mut self) -> Option<()> {
        (!self.sealed()).then(|| self.gates = [false; 2])
    }

    pub fn fill(&mut self) -> Option<usize> {
        (self.sealed() && self.level < 3)
            .then(|| self.level += 1)
            .and(Some(self.level))
    }

    pub fn drain(&mut self) -> Option<usize> {
        (self.sealed() && self.level > 0)
            .then(|| self.level -= 1)
            .and(Some(self.level))
    }

    pub fn boat_enters(&mut self) -> bool {
        self.moor(true)
    }

    pub fn boat_leaves(&mut self) -> bool {
        self.moor(false)
    }
}
