#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Parked,
    Armed,
    Flying,
    Returning,
}

use Mode::*;
// `spare` is the charge beyond what the way down needs.
#[derive(Default)]
pub struct SurveyDrone {
    mode: Mode,
    spare: usize,
    height: usize,
    calibrated: bool,
    card: Vec<bool>,
    trim: isize,
}

impl SurveyDrone {
    pub fn new() -> Self {
        Self {
            spare: 4,
            ..Self::default()
        }
    }

    pub fn view_charge(&self) -> usize {
        self.spare + self.height
    }

    pub fn view_photos(&self) -> usize {
        self.card.len()
    }

    fn shift(&mut self, from: Mode, to: Mode) -> bool {
        self.mode == from && {
            self.mode = to;
            true
        }
    }

    pub fn recharge(&mut self, units: usize) -> Option<usize> {
        if self.mode != Parked || units == 0 || units > 8 - self.spare {
            return None;
        }
        self.spare += units;
        Some(self.spare)
    }

    pub fn calibrate(&mut self) -> Option<()> {
        (self.mode == Parked).then(|| (self.calibrated, self.trim) = (true, 0))
    }

    pub fn arm(&mut self) -> bool {
        self.calibrated && self.spare >= 4 && self.shift(Parked, Armed)
    }

    pub fn disarm(&mut self) -> bool {
        self.shift(Armed, Parked)
    }

    pub fn take_off(&mut self) -> bool {
        self.shift(Armed, Flying) && self.climb()
    }

    pub fn climb(&mut self) -> bool {
        if self.mode != Flying || self.height == 3 || self.spare < 2 {
            return false;
        }
        self.spare -= 2;
        self.height += 1;
        true
    }

    pub fn descend(&mut self) -> Option<usize> {
        self.height = self.height.checked_sub(2)? + 1;
        Some(self.height)
    }

    pub fn trim(&mut self, change: isize) -> Option<()> {
        (self.mode == Flying && [-1, 1].contains(&change) && self.trim != 2 * change)
            .then(|| self.trim += change)
    }

    pub fn photograph(&mut self) -> Option<bool> {
        if self.mode != Flying || self.height < 2 || self.card.len() == 2 {
            return None;
        }
        self.card.push(self.trim == 0);
        self.card.last().copied()
    }

    pub fn lose_signal(&mut self) -> bool {
        self.shift(Flying, Returning)
    }

    pub fn land(&mut self) -> Option<()> {
        (self.height == 1)
            .then(|| (self.calibrated, self.mode, self.height) = (self.mode == Flying, Parked, 0))
    }

    pub fn download(&mut self) -> Option<usize> {
        (self.mode == Parked && !self.card.is_empty()).then(|| std::mem::take(&mut self.card).len())
    }
}
