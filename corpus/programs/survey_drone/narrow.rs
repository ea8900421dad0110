#[derive(Clone, Copy, Default, PartialEq)]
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
    charge: u8,
    height: u8,
    calibrated: bool,
    photos: u8,
    trim: i8,
}

impl SurveyDrone {
    pub fn new() -> Self {
        Self {
            charge: 4,
            ..Default::default()
        }
    }

    fn fly_to(&mut self, height: u8) -> u8 {
        self.charge -= 1;
        self.height = height;
        height
    }

    pub fn recharge(&mut self, units: u8) -> Option<u8> {
        self.charge = self
            .charge
            .checked_add(units)
            .filter(|&c| self.mode == Parked && units > 0 && c <= 8)?;
        Some(self.charge)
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
        (self.mode == Armed)
            .then(|| self.fly_to(1))
            .map(|_| self.mode = Flying)
    }

    pub fn climb(&mut self) -> bool {
        self.mode == Flying
            && self.height < 3
            && self.charge >= self.height + 2
            && self.fly_to(self.height + 1) > 0
    }

    pub fn descend(&mut self) -> Option<u8> {
        (self.height > 1).then(|| self.fly_to(self.height - 1))
    }

    pub fn trim(&mut self, change: i8) -> Option<()> {
        (self.mode == Flying && change.unsigned_abs() == 1 && (self.trim + change).abs() <= 2)
            .then(|| self.trim += change)
    }

    pub fn photograph(&mut self) -> Option<bool> {
        (self.mode == Flying && self.height >= 2 && self.photos < 2)
            .then(|| self.photos += 1)
            .map(|_| self.trim == 0)
    }

    pub fn lose_signal(&mut self) -> Option<()> {
        (self.mode == Flying).then(|| self.mode = Returning)
    }

    pub fn land(&mut self) -> Option<()> {
        (self.height == 1).then(|| {
            self.calibrated &= std::mem::take(&mut self.mode) != Returning;
            self.fly_to(0);
        })
    }

    pub fn download(&mut self) -> Option<u8> {
        (self.mode == Parked && self.photos > 0).then(|| std::mem::take(&mut self.photos))
    }
}
