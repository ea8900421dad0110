use std::collections::{btree_map::Entry, BTreeMap};

pub enum Error {
    Exists,
    NoSuchSku(u64),
    Units,
}

#[derive(Default)]
pub struct Line {
    on_shelf: u64,
    reserved: u64,
}

impl Line {
    fn free(&self) -> u64 {
        self.on_shelf - self.reserved
    }

    fn grow(count: &mut u64, units: u64, most: u64) -> Result<(), Error> {
        if units == 0 || units > most {
            return Err(Error::Units);
        }
        *count += units;
        Ok(())
    }
}

#[derive(Default)]
pub struct Stockroom {
    lines: BTreeMap<u64, Line>,
}

impl Stockroom {
    fn with<T>(
        &mut self,
        sku: u64,
        f: impl FnOnce(&mut Line) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.lines
            .get_mut(&sku)
            .ok_or(Error::NoSuchSku(sku))
            .and_then(f)
    }

    pub fn introduce(&mut self, sku: u64) -> Result<(), Error> {
        match self.lines.entry(sku) {
            Entry::Occupied(_) => Err(Error::Exists),
            vacant => {
                vacant.or_default();
                Ok(())
            }
        }
    }

    pub fn receive(&mut self, sku: u64, units: u64) -> Result<(), Error> {
        self.with(sku, |l| {
            let room = (50 - l.on_shelf).min(20);
            Line::grow(&mut l.on_shelf, units, room)
        })
    }

    pub fn reserve(&mut self, sku: u64, units: u64) -> Result<u64, Error> {
        self.with(sku, |l| {
            let free = l.free();
            Line::grow(&mut l.reserved, units, free).map(|_| l.free())
        })
    }

    pub fn pick(&mut self, sku: u64) -> Result<u64, Error> {
        self.with(sku, |l| match l.reserved {
            0 => Err(Error::Units),
            n => {
                *l = Line {
                    on_shelf: l.free(),
                    reserved: 0,
                };
                Ok(n)
            }
        })
    }

    pub fn discontinue(&mut self, sku: u64) -> Result<(), Error> {
        self.with(sku, |l| {
            if l.on_shelf == 0 {
                Ok(())
            } else {
                Err(Error::Units)
            }
        })?;
        self.lines.remove(&sku);
        Ok(())
    }
}
