use std::collections::BTreeMap;

pub struct Line {
    pub on_shelf: u32,
    pub reserved: u32,
}

#[derive(Default, PartialEq)]
struct Bin {
    free: u32,
    held: u32,
}

#[derive(Default)]
pub struct Warehouse {
    bins: BTreeMap<u64, Bin>,
}

impl Warehouse {
    pub fn view_lines(&self) -> BTreeMap<u64, Line> {
        self.bins
            .iter()
            .map(|(&sku, b)| {
                (
                    sku,
                    Line {
                        on_shelf: b.free + b.held,
                        reserved: b.held,
                    },
                )
            })
            .collect()
    }

    pub fn introduce(&mut self, sku: u64) -> bool {
        let before = self.bins.len();
        self.bins.entry(sku).or_default();
        self.bins.len() > before
    }

    pub fn receive(&mut self, sku: u64, units: u32) -> bool {
        match (self.bins.get_mut(&sku), units) {
            (Some(Bin { free, held }), 1..=20) if *free + *held + units <= 50 => *free += units,
            _ => return false,
        }
        true
    }

    pub fn reserve(&mut self, sku: u64, units: u32) -> Option<u32> {
        let bin = self.bins.get_mut(&sku)?;
        bin.free = bin.free.checked_sub(units).filter(|_| units != 0)?;
        bin.held += units;
        Some(bin.free)
    }

    pub fn pick(&mut self, sku: u64) -> Option<u32> {
        self.bins
            .get_mut(&sku)
            .map(|b| std::mem::take(&mut b.held))
            .filter(|&n| n > 0)
    }

    pub fn discontinue(&mut self, sku: u64) -> bool {
        self.bins.get(&sku) == Some(&Bin::default()) && self.bins.remove(&sku).is_some()
    }
}
