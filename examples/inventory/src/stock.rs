use crate::StockError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Units(pub u32);

#[derive(Debug)]
pub struct Stock {
    capacity: u32,
    on_hand: u32,
    reserved: u32,
}

impl Stock {
    pub fn with_capacity(capacity: u32) -> Self {
        Self { capacity, on_hand: 0, reserved: 0 }
    }

    pub fn available(&self) -> Units {
        Units(self.on_hand - self.reserved)
    }

    pub fn receive(&mut self, units: Units) -> Result<(), StockError> {
        if units.0 > self.capacity - self.on_hand {
            return Err(StockError::Full);
        }
        self.on_hand += units.0;
        Ok(())
    }

    #[cfg(feature = "reservations")]
    pub fn reserve(&mut self, units: Units) -> bool {
        let possible = units.0 <= self.available().0;
        if possible {
            self.reserved += units.0;
        }
        possible
    }

    pub fn ship(&mut self, units: Units) -> Result<(), StockError> {
        self.reserved = self.reserved.checked_sub(units.0).ok_or(StockError::Short)?;
        self.on_hand -= units.0;
        Ok(())
    }
}
