use std::collections::HashMap;

#[derive(Default)]
pub struct Line {
    on_shelf: u32,
    reserved: u32,
}

#[derive(Default)]
pub struct Stockroom {
    lines: HashMap<u64, Line>,
}

impl Stockroom {
    pub fn introduce(&mut self, sku: u64) -> bool {
        self.lines.insert(sku, Line::default()).is_none()
    }

    pub fn receive(&mut self, sku: u64, units: u32) -> bool {
        self.lines
            .get_mut(&sku)
            .filter(|l| matches!(units, 1..=20) && l.on_shelf + units <= 50)
            .map(|l| l.on_shelf += units)
            .is_some()
    }

    pub fn reserve(&mut self, sku: u64, units: u32) -> Option<u32> {
        let l = self.lines.get_mut(&sku)?;
        if units < 1 || units > l.on_shelf - l.reserved {
            return None;
        }
        l.reserved += units;
        Some(l.on_shelf - l.reserved)
    }

    pub fn pick(&mut self, sku: u64) -> Option<u32> {
        let l = self.lines.get_mut(&sku)?;
        let picked = std::mem::take(&mut l.reserved);
        l.on_shelf -= picked;
        (picked > 0).then_some(picked)
    }

    pub fn discontinue(&mut self, sku: u64) -> Option<()> {
        if self.lines.get(&sku)?.on_shelf > 0 {
            return None;
        }
        self.lines.remove(&sku);
        Some(())
    }
}
