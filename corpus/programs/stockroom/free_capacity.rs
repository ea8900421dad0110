use std::collections::BTreeMap;

#[derive(Clone, Copy, Default)]
pub struct Line {
    on_shelf: u64,
    reserved: u64,
}

impl Line {
    fn free(self) -> u64 {
        self.on_shelf - self.reserved
    }
}

#[derive(Default)]
pub struct Stockroom {
    lines: BTreeMap<u64, Line>,
}

impl Stockroom {
    pub fn introduce(&mut self, sku: u64) -> Result<(), ()> {
        if self.lines.contains_key(&sku) {
            return Err(());
        }
        self.lines.insert(sku, Default::default());
        Ok(())
    }

    pub fn receive(&mut self, sku: u64, units: u64) -> Result<(), ()> {
        match self.lines.get_mut(&sku) {
            Some(l) if units >= 1 && units <= 20 && l.free() + units <= 50 => {
                Ok(l.on_shelf += units)
            }
            _ => Err(()),
        }
    }

    pub fn reserve(&mut self, sku: u64, units: u64) -> Result<u64, ()> {
        match self.lines.get_mut(&sku) {
            Some(l) if units >= 1 && units <= l.free() => {
                l.reserved += units;
                Ok(l.free())
            }
            _ => Err(()),
        }
    }

    pub fn pick(&mut self, sku: u64) -> Result<u64, ()> {
        match self.lines.get_mut(&sku) {
            Some(l) if l.reserved > 0 => Ok(std::mem::replace(
                l,
                Line {
                    on_shelf: l.free(),
                    reserved: 0,
                },
            )
            .reserved),
            _ => Err(()),
        }
    }

    pub fn discontinue(&mut self, sku: u64) -> Result<(), ()> {
        let before = self.lines.len();
        self.lines.retain(|&k, l| k != sku || l.on_shelf > 0);
        if self.lines.len() < before {
            Ok(())
        } else {
            Err(())
        }
    }
}
