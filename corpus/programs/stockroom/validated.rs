use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sku(pub u64);

#[derive(Clone, Copy)]
pub struct Line {
    on_shelf: i128,
    reserved: i128,
}

#[derive(Default)]
pub struct Stockroom {
    lines: HashMap<Sku, Line>,
}

impl Stockroom {
    fn adjust(&mut self, sku: Sku, shelf: i128, reserved: i128) -> Result<Line, &'static str> {
        let old = self.lines.get(&sku).ok_or("unknown")?;
        let new = Line {
            on_shelf: old.on_shelf + shelf,
            reserved: old.reserved + reserved,
        };
        if (shelf, reserved) == (0, 0)
            || shelf > 20
            || new.on_shelf > 50
            || new.reserved > new.on_shelf
        {
            return Err("out of range");
        }
        self.lines.insert(sku, new);
        Ok(new)
    }

    pub fn introduce(&mut self, sku: Sku) -> Result<(), &'static str> {
        if self.lines.keys().any(|k| *k == sku) {
            return Err("known");
        }
        self.lines.insert(
            sku,
            Line {
                on_shelf: 0,
                reserved: 0,
            },
        );
        Ok(())
    }

    pub fn receive(&mut self, sku: Sku, units: u64) -> Result<(), &'static str> {
        self.adjust(sku, units.into(), 0).map(drop)
    }

    pub fn reserve(&mut self, sku: Sku, units: u64) -> Result<i128, &'static str> {
        self.adjust(sku, 0, units.into())
            .map(|l| l.on_shelf - l.reserved)
    }

    pub fn pick(&mut self, sku: Sku) -> Result<i128, &'static str> {
        let n = self.lines.get(&sku).map_or(0, |l| l.reserved);
        self.adjust(sku, -n, -n).and(Ok(n))
    }

    pub fn discontinue(&mut self, sku: Sku) -> Result<(), &'static str> {
        match self.lines.remove(&sku) {
            Some(line) if line.on_shelf > 0 => {
                self.lines.insert(sku, line);
                Err("in stock")
            }
            Some(_) => Ok(()),
            None => Err("unknown"),
        }
    }
}
