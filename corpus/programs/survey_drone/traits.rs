#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Parked,
    Armed,
    Flying,
    Returning,
}

use Mode::*;

pub struct SurveyDrone {
    mode: Mode,
    charge: u64,
    height: u64,
    calibrated: bool,
    photos: u64,
    trim: i64,
}

pub struct Refused;

trait Require {
    fn require(self) -> Result<(), Refused>;
}

impl Require for bool {
    fn require(self) -> Result<(), Refused> {
        if self {
            Ok(())
        } else {
            Err(Refused)
        }
    }
}

pub trait Camera {
    type Error;

    fn photograph(&mut self) -> Result<bool, Self::Error>;
    fn download(&mut self) -> Result<u64, Self::Error>;
}

impl Camera for SurveyDrone {
    type Error = Refused;

    fn photograph(&mut self) -> Result<bool, Refused> {
        (self.mode == Flying && self.height >= 2 && self.photos < 2).require()?;
        self.photos += 1;
        Ok(self.trim == 0)
    }

    fn download(&mut self) -> Result<u64, Refused> {
        (self.mode == Parked && self.photos > 0).require()?;
        Ok(std::mem::take(&mut self.photos))
    }
}

impl SurveyDrone {
    pub fn new() -> Self {
        Self {
            mode: Parked,
            charge: 4,
            height: 0,
            calibrated: false,
            photos: 0,
            trim: 0,
        }
    }

    pub fn recharge(&mut self, units: u64) -> Result<u64, Refused> {
        (self.mode == Parked && units >= 1 && units <= 8 - self.charge).require()?;
        self.charge += units;
        Ok(self.charge)
    }

    pub fn calibrate(&mut self) -> Result<(), Refused> {
        (self.mode == Parked)
            .require()
            .map(|_| (self.calibrated, self.trim) = (true, 0))
    }

    pub fn arm(&mut self) -> Result<(), Refused> {
        (self.mode == Parked && self.calibrated && self.charge >= 4)
            .require()
            .map(|_| self.mode = Armed)
    }

    pub fn disarm(&mut self) -> Result<(), Refused> {
        (self.mode == Armed).require().map(|_| self.mode = Parked)
    }

    pub fn take_off(&mut self) -> Result<(), Refused> {
        (self.mode == Armed).require()?;
        self.mode = Flying;
        self.climb()
    }

    pub fn climb(&mut self) -> Result<(), Refused> {
        (self.mode == Flying && self.height < 3 && self.charge - 1 > self.height).require()?;
        self.height += 1;
        self.charge -= 1;
        Ok(())
    }

    pub fn descend(&mut self) -> Result<u64, Refused> {
        (self.height > 1).require()?;
        self.height -= 1;
        self.charge -= 1;
        Ok(self.height)
    }

    pub fn trim(&mut self, change: i64) -> Result<(), Refused> {
        (self.mode == Flying && matches!(change, -1 | 1) && matches!(self.trim + change, -2..=2))
            .require()
            .map(|_| self.trim += change)
    }

    pub fn lose_signal(&mut self) -> Result<(), Refused> {
        (self.mode == Flying)
            .require()
            .map(|_| self.mode = Returning)
    }

    pub fn land(&mut self) -> Result<(), Refused> {
        (self.height == 1).require()?;
        if self.mode == Returning {
            self.calibrated = false;
        }
        (self.mode, self.height, self.charge) = (Parked, 0, self.charge - 1);
        Ok(())
    }
}
