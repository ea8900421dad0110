#[derive(Clone, Copy)]
pub enum Cycle {
    Idle,
    Filling,
    Washing,
    Draining,
    Spinning,
}

use Cycle::*;

pub struct Beep;

type R<T = ()> = Result<T, Beep>;

pub struct Controller {
    phase: Cycle,
    latched: bool,
    soap: bool,
    litres: u16,
    setting: u16,
    remaining: u16,
}

impl Default for Controller {
    fn default() -> Self {
        Self {
            phase: Idle,
            latched: false,
            soap: false,
            litres: 0,
            setting: 1,
            remaining: 0,
        }
    }
}

impl Controller {
    pub fn shut_door(&mut self) -> R {
        let Self {
            latched: l @ false, ..
        } = self
        else {
            return Err(Beep);
        };
        Ok(*l = true)
    }

    pub fn open_door(&mut self) -> R {
        let Self {
            phase: Idle,
            latched: true,
            ..
        } = self
        else {
            return Err(Beep);
        };
        Ok(self.latched = false)
    }

    pub fn add_detergent(&mut self) -> R {
        let Self {
            phase: Idle,
            soap: false,
            ..
        } = self
        else {
            return Err(Beep);
        };
        Ok(self.soap = true)
    }

    pub fn choose_rinses(&mut self, count: u16) -> R {
        let (Idle, 0..=2) = (self.phase, count) else {
            return Err(Beep);
        };
        Ok(self.setting = count)
    }

    pub fn start(&mut self) -> R {
        let Self {
            phase: Idle,
            latched: true,
            soap: true,
            setting,
            ..
        } = *self
        else {
            return Err(Beep);
        };
        Ok((self.phase, self.remaining) = (Filling, setting))
    }

    pub fn fill(&mut self) -> R {
        match (self.phase, self.litres) {
            (Filling, 0) => Ok(self.litres = 1),
            (Filling, _) => Ok((self.phase, self.litres) = (Washing, 2)),
            _ => Err(Beep),
        }
    }

    pub fn tumble(&mut self) -> R {
        let Washing = self.phase else {
            return Err(Beep);
        };
        Ok((self.phase, self.soap) = (Draining, false))
    }

    pub fn pump(&mut self) -> R<Cycle> {
        (self.phase, self.remaining) = match (self.phase, self.remaining) {
            (Draining, 0) => (Spinning, 0),
            (Draining, n) => (Filling, n - 1),
            _ => return Err(Beep),
        };
        self.litres = 0;
        Ok(self.phase)
    }

    pub fn spin(&mut self) -> R {
        let Spinning = self.phase else {
            return Err(Beep);
        };
        Ok(self.phase = Idle)
    }

    pub fn abort(&mut self) -> R {
        let (Filling | Washing) = self.phase else {
            return Err(Beep);
        };
        Ok((self.phase, self.remaining) = (Draining, 0))
    }
}
