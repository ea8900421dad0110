#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Parked,
    Armed,
    Flying,
    Returning,
}

use Mode::*;

const CHARGE: usize = 0;
const HEIGHT: usize = 1;
const PHOTOS: usize = 2;

pub struct SurveyDrone {
    mode: Mode,
    reg: [u8; 3],
    calibrated: bool,
    trim: i16,
}

impl SurveyDrone {
    pub fn new() -> Self {
        Self {
            mode: Parked,
            reg: [4, 0, 0],
            calibrated: false,
            trim: 0,
        }
    }

    pub fn view_charge(&self) -> u8 {
        self.reg[CHARGE]
    }

    pub fn view_height(&self) -> u8 {
        self.reg[HEIGHT]
    }

    pub fn view_photos(&self) -> u8 {
        self.reg[PHOTOS]
    }

    fn apply(&mut self, when: bool, mode: Mode, delta: [i8; 3]) -> bool {
        if when {
            self.mode = mode;
            for (r, d) in self.reg.iter_mut().zip(delta) {
                *r = r.wrapping_add_signed(d);
            }
        }
        when
    }

    pub fn recharge(&mut self, units: u8) -> Option<u8> {
        let fits = units > 0 && units <= 8 - self.reg[CHARGE];
        self.apply(self.mode == Parked && fits, Parked, [units as i8, 0, 0])
            .then_some(self.reg[CHARGE])
    }

    pub fn calibrate(&mut self) -> Option<()> {
        (self.mode == Parked).then(|| (self.calibrated, self.trim) = (true, 0))
    }

    pub fn arm(&mut self) -> bool {
        self.apply(
            self.mode == Parked && self.calibrated && self.reg[CHARGE] >= 4,
            Armed,
            [0; 3],
        )
    }

    pub fn disarm(&mut self) -> bool {
        self.apply(self.mode == Armed, Parked, [0; 3])
    }

    pub fn take_off(&mut self) -> bool {
        self.apply(self.mode == Armed, Flying, [-1, 1, 0])
    }

    pub fn climb(&mut self) -> bool {
        let [charge, height, _] = self.reg;
        self.apply(
            self.mode == Flying && height < 3 && charge > height + 1,
            Flying,
            [-1, 1, 0],
        )
    }

    pub fn descend(&mut self) -> Option<u8> {
        self.apply(self.reg[HEIGHT] > 1, self.mode, [-1, -1, 0])
            .then_some(self.reg[HEIGHT])
    }

    pub fn trim(&mut self, change: i16) -> Option<()> {
        (self.mode == Flying && change.checked_abs() == Some(1) && (self.trim + change).pow(2) <= 4)
            .then(|| self.trim += change)
    }

    pub fn photograph(&mut self) -> Option<bool> {
        self.apply(
            self.mode == Flying && matches!(self.reg, [_, 2..=3, 0 | 1]),
            Flying,
            [0, 0, 1],
        )
        .then_some(self.trim == 0)
    }

    pub fn lose_signal(&mut self) -> bool {
        self.apply(self.mode == Flying, Returning, [0; 3])
    }

    pub fn land(&mut self) -> bool {
        let low = self.reg[HEIGHT] == 1;
        self.calibrated &= !(low && self.mode == Returning);
        self.apply(low, Parked, [-1, -1, 0])
    }

    pub fn download(&mut self) -> Option<u8> {
        (self.mode == Parked && self.reg[PHOTOS] > 0).then(|| std::mem::take(&mut self.reg[PHOTOS]))
    }
}
