#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Parked,
    Armed,
    Flying,
    Returning,
}

use Mode::*;

#[derive(Clone, Copy)]
pub struct Drone {
    mode: Mode,
    charge: i64,
    height: i64,
    calibrated: bool,
    photos: i64,
    trim: i64,
}

impl Drone {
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

    fn commit(&mut self, ok: bool, next: Self) -> Option<()> {
        let safe = (next.height..=8).contains(&next.charge)
            && next.height <= 3
            && next.photos <= 2
            && next.trim.abs() <= 2;
        (ok && safe).then(|| *self = next)
    }

    fn moved(self, by: i64) -> Self {
        Self {
            height: self.height + by,
            charge: self.charge - 1,
            ..self
        }
    }

    pub fn recharge(&mut self, units: i64) -> Option<i64> {
        self.commit(
            self.mode == Parked && units > 0,
            Self {
                charge: self.charge.checked_add(units)?,
                ..*self
            },
        )?;
        Some(self.charge)
    }

    pub fn calibrate(&mut self) -> Option<()> {
        self.commit(
            self.mode == Parked,
            Self {
                calibrated: true,
                trim: 0,
                ..*self
            },
        )
    }

    pub fn arm(&mut self) -> Option<()> {
        self.commit(
            self.mode == Parked && self.calibrated && self.charge >= 4,
            Self {
                mode: Armed,
                ..*self
            },
        )
    }

    pub fn disarm(&mut self) -> Option<()> {
        self.commit(
            self.mode == Armed,
            Self {
                mode: Parked,
                ..*self
            },
        )
    }

    pub fn take_off(&mut self) -> Option<()> {
        self.commit(
            self.mode == Armed,
            Self {
                mode: Flying,
                ..self.moved(1)
            },
        )
    }

    pub fn climb(&mut self) -> Option<()> {
        self.commit(self.mode == Flying, self.moved(1))
    }

    pub fn descend(&mut self) -> Option<i64> {
        self.commit(self.height > 1, self.moved(-1))?;
        Some(self.height)
    }

    pub fn trim(&mut self, change: i64) -> Option<()> {
        if change != 1 && change != -1 {
            return None;
        }
        self.commit(
            self.mode == Flying,
            Self {
                trim: self.trim + change,
                ..*self
            },
        )
    }

    pub fn photograph(&mut self) -> Option<bool> {
        self.commit(
            self.mode == Flying && self.height > 1,
            Self {
                photos: self.photos + 1,
                ..*self
            },
        )?;
        Some(self.trim == 0)
    }

    pub fn lose_signal(&mut self) -> Option<()> {
        self.commit(
            self.mode == Flying,
            Self {
                mode: Returning,
                ..*self
            },
        )
    }

    pub fn land(&mut self) -> Option<()> {
        self.commit(
            self.height == 1,
            Self {
                mode: Parked,
                calibrated: self.mode == Flying,
                ..self.moved(-1)
            },
        )
    }

    pub fn download(&mut self) -> Option<i64> {
        let saved = self.photos;
        self.commit(
            self.mode == Parked && saved > 0,
            Self { photos: 0, ..*self },
        )?;
        Some(saved)
    }
}
