#[derive(Default)]
pub struct GoodsLift {
    floor: i8,
    target: i8,
    door_open: bool,
    load: u16,
    halted: bool,
}

impl GoodsLift {
    pub fn send(&mut self, to: i8) -> bool {
        let ok =
            !self.door_open && !self.halted && self.floor == self.target && (-2..=3).contains(&to);
        if ok {
            self.target = to;
        }
        ok
    }

    pub fn travel(&mut self) -> Option<i8> {
        if self.halted || self.floor == self.target {
            return None;
        }
        self.floor += (self.target - self.floor).signum();
        Some(self.floor)
    }

    pub fn open_door(&mut self) -> bool {
        self.floor == self.target && !std::mem::replace(&mut self.door_open, true)
    }

    pub fn close_door(&mut self) -> bool {
        self.load <= 600 && std::mem::take(&mut self.door_open)
    }

    pub fn load_crate(&mut self, weight: u16) -> bool {
        let ok = self.door_open && matches!(weight, 1..=400) && self.load + weight <= 1000;
        if ok {
            self.load += weight;
        }
        ok
    }

    pub fn unload(&mut self) -> Option<u16> {
        (self.door_open && self.load > 0).then(|| std::mem::take(&mut self.load))
    }

    pub fn press_stop(&mut self) {
        self.halted ^= true;
        self.target = self.floor;
    }
}
