use std::collections::HashMap;

#[derive(Default)]
pub struct Line {
    on_shelf: u8,
    reserved: u8,
}

#[derive(Default)]
pub struct Stockroom {
    lines: HashMap<u32, Line>,
}

impl Stockroom {
    pub fn introduce(&mut self, sku: u32) -> bool {
        !self.lines.contains_key(&sku) && self.lines.insert(sku, Line::default()).is_none()
    }

    pub fn receive(&mut self, sku: u32, units: u8) -> Option<()> {
        let line = self.lines.get_mut(&sku)?;
        ((1..=20).contains(&units) && line.on_shelf + units <= 50).then(|| line.on_shelf += units)
    }

    pub fn reserve(&mut self, sku: u32, units: u8) -> Option<u8> {
        let line = self.lines.get_mut(&sku).filter(|_| units > 0)?;
        let left = (line.on_shelf - line.reserved).checked_sub(units)?;
        line.reserved += units;
        Some(left)
    }

    pub fn pick(&mut self, sku: u32) -> Option<u8> {
        let line = self.lines.get_mut(&sku).filter(|l| l.reserved > 0)?;
        line.on_shelf -= line.reserved;
        Some(std::mem::take(&mut line.reserved))
    }

    pub fn discontinue(&mut self, sku: u32) -> bool {
        matches!(self.lines.get(&sku), Some(Line { on_shelf: 0, .. }))
            && self.lines.remove(&sku).is_some()
    }
}
