#[derive(Default, PartialEq)]
pub enum Mode {
    #[default]
    Parked,
    Armed,
    Flying,
    Returning,
}

use Mode::*;

#[derive(Default)]
pub struct SurveyDrone {
    mode: Mode,
    charge: u32,
    height: u32,
    calibrated: bool,
    photos: u32,
    trim: i32,
}

impl SurveyDrone {
    pub fn new() -> Self {
        Self {
            charge: 4,
            ..Self::default()
        }
    }

    fn go(&mut self, height: u32) {
        self.height = height;
        self.charge -= 1;
    }

    pub fn recharge(&mut self, units: u32) -> Option<u32> {
        (self.mode == Parked && units > 0 && units <= 8 - self.charge).then(|| {
            self.charge += units;
            self.charge
        })
    }

    pub fn calibrate(&mut self) -> Option<()> {
        (self.mode == Parked).then(|| (self.calibrated, self.trim) = (true, 0))
    }

    pub fn arm(&mut self) -> Option<()> {
        (self.mode == Parked && self.calibrated && self.charge >= 4).then(|| self.mode = Armed)
    }

    pub fn disarm(&mut self) -> Option<()> {
        (self.mode == Armed).then(|| self.mode = Parked)
    }

    pub fn take_off(&mut self) -> Option<()> {
        (self.mode == Armed).then(|| {
            self.mode = Flying;
            self.go(1)
        })
    }

    pub fn climb(&mut self) -> Option<()> {
        (self.mode == Flying && self.height < 3.min(self.charge)).then(|| self.go(self.height + 1))
    }

    pub fn descend(&mut self) -> Option<u32> {
        (self.height > 1).then(|| {
            self.go(self.height - 1);
            self.height
        })
    }

    pub fn trim(&mut self, change: i32) -> Option<()> {
        (self.mode == Flying && matches!(change, -1 | 1) && (self.trim + change).abs() < 3)
            .then(|| self.trim += change)
    }

    pub fn photograph(&mut self) -> Option<bool> {
        (self.mode == Flying && self.height > 1 && self.photos < 2).then(|| {
            self.photos += 1;
            self.trim == 0
        })
    }

    pub fn lose_signal(&mut self) -> Option<()> {
        (self.mode == Flying).then(|| self.mode = Returning)
    }

    pub fn land(&mut self) -> Option<()> {
        (self.height == 1).then(|| {
            self.calibrated = self.mode != Returning;
            self.mode = Parked;
            self.go(0)
        })
    }

    pub fn download(&mut self) -> Option<u32> {
        (self.mode == Parked && self.photos > 0).then(|| std::mem::take(&mut self.photos))
    }
}
