#[derive(Default)]
pub struct GoodsLift {
    floor: i32,
    target: i32,
    door_open: bool,
    load: u32,
    halted: bool,
}

impl GoodsLift {
    pub fn send(&mut self, to: i32) -> Option<()> {
        (!self.door_open && !self.halted && self.floor == self.target && to >= -2 && to <= 3)
            .then(|| self.target = to)
    }

    pub fn travel(&mut self) -> Option<i32> {
        if self.floor == self.target || self.halted {
            return None;
        }
        self.floor += if self.target > self.floor { 1 } else { -1 };
        Some(self.floor)
    }

    pub fn open_door(&mut self) -> Option<()> {
        (self.floor == self.target && !self.door_open).then(|| self.door_open = true)
    }

    pub fn close_door(&mut self) -> Option<()> {
        (self.door_open && self.load <= 600).then(|| self.door_open = false)
    }

    pub fn load_crate(&mut self, weight: u32) -> Option<()> {
        let total = self.load + weight;
        (self.door_open && weight >= 1 && weight <= 400 && total <= 1000).then(|| self.load = total)
    }

    pub fn unload(&mut self) -> Option<u32> {
        (self.door_open && self.load > 0).then(|| std::mem::take(&mut self.load))
    }

    pub fn press_stop(&mut self) {
        self.halted = !self.halted;
        self.target = self.floor;
    }
}
