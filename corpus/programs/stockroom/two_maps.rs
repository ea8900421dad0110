use std::collections::HashMap;

#[derive(Default)]
pub struct Stockroom {
    shelf: HashMap<u16, u16>,
    holds: HashMap<u16, u16>,
}

impl Stockroom {
    fn held(&self, sku: u16) -> u16 {
        *self.holds.get(&sku).unwrap_or(&0)
    }

    pub fn view_lines(&self) -> HashMap<u16, (u16, u16)> {
        let mut lines = HashMap::new();
        for (&sku, &count) in self.shelf.iter() {
            lines.insert(sku, (count, self.held(sku)));
        }
        lines
    }

    pub fn introduce(&mut self, sku: u16) -> bool {
        if self.shelf.contains_key(&sku) {
            return false;
        }
        self.shelf.insert(sku, 0);
        true
    }

    pub fn receive(&mut self, sku: u16, units: u16) -> Option<()> {
        let count = self.shelf.get_mut(&sku)?;
        (units >= 1 && units <= 20 && *count + units <= 50).then(|| *count += units)
    }

    pub fn reserve(&mut self, sku: u16, units: u16) -> Option<u16> {
        let free = self.shelf.get(&sku)? - self.held(sku);
        if units == 0 || units > free {
            return None;
        }
        *self.holds.entry(sku).or_insert(0) += units;
        Some(free - units)
    }

    pub fn pick(&mut self, sku: u16) -> Option<u16> {
        let units = self.holds.remove(&sku)?;
        *self.shelf.get_mut(&sku).expect("a hold has a shelf") -= units;
        Some(units)
    }

    pub fn discontinue(&mut self, sku: u16) -> bool {
        self.shelf.get(&sku) == Some(&0) && self.shelf.remove(&sku).is_some()
    }
}
