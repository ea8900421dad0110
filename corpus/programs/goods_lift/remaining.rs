const DOOR: u8 = 0b01;
const HALT: u8 = 0b10;

#[derive(Default)]
pub struct GoodsLift {
    floor: i16,
    to_go: i16,
    flags: u8,
    load: usize,
}

impl GoodsLift {
    pub fn view_target(&self) -> i16 {
        self.floor + self.to_go
    }

    pub fn view_door_open(&self) -> bool {
        self.flags & DOOR == DOOR
    }

    pub fn view_halted(&self) -> bool {
        self.flags & HALT == HALT
    }

    pub fn send(&mut self, to: i16) -> Option<()> {
        (self.flags == 0 && self.to_go == 0 && (-2..4).contains(&to))
            .then(|| self.to_go = to - self.floor)
    }

    pub fn travel(&mut self) -> Option<i16> {
        let step = std::num::NonZeroI16::new(self.to_go)?.get().signum();
        self.floor += step;
        self.to_go -= step;
        Some(self.floor)
    }

    pub fn open_door(&mut self) -> Option<()> {
        (self.to_go == 0 && !self.view_door_open()).then(|| self.flags |= DOOR)
    }

    pub fn close_door(&mut self) -> Option<()> {
        (self.view_door_open() && self.load < 601).then(|| self.flags ^= DOOR)
    }

    pub fn load_crate(&mut self, weight: usize) -> Option<()> {
        (self.view_door_open() && weight.wrapping_sub(1) < 400 && self.load + weight <= 1000)
            .then(|| self.load += weight)
    }

    pub fn unload(&mut self) -> Option<usize> {
        (self.view_door_open() && self.load > 0).then(|| std::mem::take(&mut self.load))
    }

    pub fn press_stop(&mut self) {
        self.flags ^= HALT;
        self.to_go = 0;
    }
}
