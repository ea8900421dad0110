#[derive(Default)]
pub struct GoodsLift {
    floor: i8,
    trip: Option<i8>,
    door_open: bool,
    load: u32,
    halted: bool,
}

impl GoodsLift {
    pub fn view_target(&self) -> i8 {
        self.trip.unwrap_or(self.floor)
    }

    pub fn send(&mut self, to: i8) -> bool {
        if self.door_open || self.halted || self.trip.is_some() || !matches!(to, -2..=3) {
            return false;
        }
        self.trip = (to != self.floor).then_some(to);
        true
    }

    pub fn travel(&mut self) -> Option<i8> {
        let to = self.trip.filter(|_| !self.halted)?;
        self.floor += (to - self.floor).signum();
        self.trip.take_if(|t| *t == self.floor);
        Some(self.floor)
    }

    pub fn open_door(&mut self) -> bool {
        self.trip.is_none() && !std::mem::replace(&mut self.door_open, true)
    }

    pub fn close_door(&mut self) -> bool {
        self.load <= 600 && std::mem::replace(&mut self.door_open, false)
    }

    pub fn load_crate(&mut self, weight: u32) -> bool {
        match weight {
            1..=400 if self.door_open && self.load <= 1000 - weight => self.load += weight,
            _ => return false,
        }
        true
    }

    pub fn unload(&mut self) -> Option<u32> {
        (self.door_open && self.load > 0).then(|| std::mem::take(&mut self.load))
    }

    pub fn press_stop(&mut self) {
        self.halted = !self.halted;
    }
}
