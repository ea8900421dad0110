use std::collections::HashMap;

#[derive(Default)]
pub struct Stockroom(HashMap<usize, (usize, usize)>);

impl Stockroom {
    fn put(&mut self, ok: bool, sku: usize, line: impl FnOnce() -> (usize, usize)) -> Option<()> {
        ok.then(|| {
            self.0.insert(sku, line());
        })
    }

    pub fn introduce(&mut self, sku: usize) -> Option<()> {
        self.put(!self.0.contains_key(&sku), sku, || (0, 0))
    }

    pub fn receive(&mut self, sku: usize, units: usize) -> Option<()> {
        let &(shelf, held) = self.0.get(&sku)?;
        self.put(units > 0 && units <= 20 && shelf + units <= 50, sku, || {
            (shelf + units, held)
        })
    }

    pub fn reserve(&mut self, sku: usize, units: usize) -> Option<usize> {
        let &(shelf, held) = self.0.get(&sku)?;
        self.put(units > 0 && units <= shelf - held, sku, || {
            (shelf, held + units)
        })?;
        Some(shelf - held - units)
    }

    pub fn pick(&mut self, sku: usize) -> Option<usize> {
        let (shelf, held) = self.0.get(&sku).copied()?;
        self.put(held > 0, sku, || (shelf - held, 0)).map(|_| held)
    }

    pub fn discontinue(&mut self, sku: usize) -> bool {
        self.0.get(&sku) == Some(&(0, 0)) && self.0.remove(&sku).is_some()
    }
}
