pub enum Mode {
    Parked,
    Armed,
    Flying,
    Returning,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Ground { armed: bool },
    Air { band: u32, link: bool },
}

use Place::*;

const PARKED: Place = Ground { armed: false };

pub struct SurveyDrone {
    place: Place,
    charge: u32,
    calibrated: bool,
    photos: u32,
    trim: i32,
}

impl SurveyDrone {
    pub fn new() -> Self {
        Self {
            place: PARKED,
            charge: 4,
            calibrated: false,
            photos: 0,
            trim: 0,
        }
    }

    pub fn view_mode(&self) -> Mode {
        match self.place {
            PARKED => Mode::Parked,
            Ground { .. } => Mode::Armed,
            Air { link: true, .. } => Mode::Flying,
            Air { .. } => Mode::Returning,
        }
    }

    pub fn view_height(&self) -> u32 {
        if let Air { band, .. } = self.place {
            band
        } else {
            0
        }
    }

    fn burn(&mut self, to: Place) -> Option<()> {
        self.place = to;
        self.charge -= 1;
        Some(())
    }

    pub fn recharge(&mut self, units: u32) -> Option<u32> {
        (self.place == PARKED && (1..=8 - self.charge).contains(&units)).then(|| {
            self.charge += units;
            self.charge
        })
    }

    pub fn calibrate(&mut self) -> Option<()> {
        (self.place == PARKED).then(|| (self.calibrated, self.trim) = (true, 0))
    }

    pub fn arm(&mut self) -> Option<()> {
        (self.place == PARKED && self.calibrated && self.charge > 3)
            .then(|| self.place = Ground { armed: true })
    }

    pub fn disarm(&mut self) -> Option<()> {
        (self.place == Ground { armed: true }).then(|| self.place = PARKED)
    }

    pub fn take_off(&mut self) -> Option<()> {
        let Ground { armed: true } = self.place else {
            return None;
        };
        self.burn(Air {
            band: 1,
            link: true,
        })
    }

    pub fn climb(&mut self) -> Option<()> {
        match self.place {
            Air {
                band: b @ 1..=2,
                link: true,
            } if self.charge > b + 1 => self.burn(Air {
                band: b + 1,
                link: true,
            }),
            _ => None,
        }
    }

    pub fn descend(&mut self) -> Option<u32> {
        let Air {
            band: b @ 2..,
            link,
        } = self.place
        else {
            return None;
        };
        self.burn(Air { band: b - 1, link }).and(Some(b - 1))
    }

    pub fn trim(&mut self, change: i32) -> Option<()> {
        matches!(
            (self.place, change, self.trim),
            (Air { link: true, .. }, 1, ..=1) | (Air { link: true, .. }, -1, -1..)
        )
        .then(|| self.trim += change)
    }

    pub fn photograph(&mut self) -> Option<bool> {
        let (
            Air {
                band: 2..,
                link: true,
            },
            0..=1,
        ) = (self.place, self.photos)
        else {
            return None;
        };
        self.photos += 1;
        Some(self.trim == 0)
    }

    pub fn lose_signal(&mut self) -> bool {
        matches!(&mut self.place, Air { link: true, .. }) && {
            self.place = Air {
                band: self.view_height(),
                link: false,
            };
            true
        }
    }

    pub fn land(&mut self) -> Option<()> {
        let Air { band: 1, link } = self.place else {
            return None;
        };
        self.calibrated = link;
        self.burn(PARKED)
    }

    pub fn download(&mut self) -> Option<u32> {
        (self.place == PARKED && self.photos > 0).then(|| std::mem::take(&mut self.photos))
    }
}
