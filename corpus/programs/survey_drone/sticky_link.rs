pub enum Mode {
    Parked,
    Armed,
    Flying,
    Returning,
}

#[derive(Default)]
pub struct SurveyDrone {
    armed: bool,
    lost: bool,
    used: u8,
    height: u8,
    calibrated: bool,
    photos: u8,
    trim: i8,
}

impl SurveyDrone {
    pub fn new() -> Self {
        Self {
            used: 4,
            ..Self::default()
        }
    }

    pub fn view_charge(&self) -> u8 {
        8 - self.used
    }

    pub fn view_mode(&self) -> Mode {
        match (self.armed, self.height, self.lost) {
            (false, ..) => Mode::Parked,
            (_, 0, _) => Mode::Armed,
            (.., false) => Mode::Flying,
            _ => Mode::Returning,
        }
    }

    fn flying(&self) -> bool {
        self.height > 0 && !self.lost
    }

    fn go(&mut self, when: bool, height: u8) -> bool {
        if when {
            self.height = height;
            self.used += 1;
        }
        when
    }

    pub fn recharge(&mut self, units: u8) -> Option<u8> {
        self.used = self
            .used
            .checked_sub(units)
            .filter(|_| !self.armed && units > 0)?;
        Some(self.view_charge())
    }

    pub fn calibrate(&mut self) -> Option<()> {
        (!self.armed).then(|| (self.calibrated, self.trim) = (true, 0))
    }

    pub fn arm(&mut self) -> bool {
        self.calibrated && self.used <= 4 && !std::mem::replace(&mut self.armed, true)
    }

    pub fn disarm(&mut self) -> bool {
        self.height == 0 && std::mem::take(&mut self.armed)
    }

    pub fn take_off(&mut self) -> bool {
        self.go(self.armed && self.height == 0, 1)
    }

    pub fn climb(&mut self) -> bool {
        self.go(
            self.flying() && self.height < 3 && self.used + self.height <= 6,
            self.height + 1,
        )
    }

    pub fn descend(&mut self) -> Option<u8> {
        self.go(self.height > 1, self.height.saturating_sub(1))
            .then_some(self.height)
    }

    pub fn trim(&mut self, change: i8) -> Option<()> {
        (self.flying() && matches!(change, -1 | 1) && self.trim * change < 2)
            .then(|| self.trim += change)
    }

    pub fn photograph(&mut self) -> Option<bool> {
        (self.flying() && self.height > 1 && self.photos < 2).then(|| {
            self.photos += 1;
            self.trim == 0
        })
    }

    pub fn lose_signal(&mut self) -> bool {
        self.height > 0 && !std::mem::replace(&mut self.lost, true)
    }

    pub fn land(&mut self) -> Option<()> {
        self.go(self.height == 1, 0)
            .then(|| (self.armed, self.calibrated) = (false, !self.lost))
    }

    pub fn download(&mut self) -> Option<u8> {
        (!self.armed && self.photos > 0).then(|| std::mem::take(&mut self.photos))
    }
}
