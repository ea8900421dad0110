#[derive(Default)]
pub struct GoodsLift {
    floor: isize,
    target: isize,
    door_open: bool,
    crates: Vec<u32>,
    halted: bool,
}

impl GoodsLift {
    pub fn view_load(&self) -> u32 {
        self.crates.iter().sum()
    }

    pub fn send(&mut self, to: isize) -> bool {
        if self.door_open || self.halted || to < -2 || to > 3 || self.floor != self.target {
            return false;
        }
        self.target = to;
        true
    }

    pub fn travel(&mut self) -> Option<isize> {
        (self.floor != self.target).then(|| {
            self.floor = self.target.clamp(self.floor - 1, self.floor + 1);
            self.floor
        })
    }

    pub fn open_door(&mut self) -> bool {
        if self.door_open || self.floor != self.target {
            return false;
        }
        self.door_open = true;
        true
    }

    pub fn close_door(&mut self) -> bool {
        if !self.door_open || self.view_load() > 600 {
            return false;
        }
        self.door_open = false;
        true
    }

    pub fn load_crate(&mut self, weight: u32) -> bool {
        if !self.door_open || weight == 0 || weight > 400 || self.view_load() + weight > 1000 {
            return false;
        }
        self.crates.push(weight);
        true
    }

    pub fn unload(&mut self) -> Option<u32> {
        (self.door_open && !self.crates.is_empty()).then(|| self.crates.drain(..).sum())
    }

    pub fn press_stop(&mut self) {
        self.halted = !self.halted;
        self.target = self.floor;
    }
}
