#[derive(Clone, Copy, PartialEq)]
pub enum Cycle {
    Idle,
    Filling,
    Washing,
    Draining,
    Spinning,
}

use Cycle::*;

macro_rules! rule {
    ($m:ident, $guard:expr => $($field:ident = $value:expr),*) => {
        $guard && {
            $($m.$field = $value;)*
            true
        }
    };
}

pub struct WashingMachine {
    cycle: Cycle,
    door_shut: bool,
    dosed: bool,
    water: u64,
    rinses: u64,
    rinses_left: u64,
}

impl WashingMachine {
    pub fn new() -> Self {
        Self {
            cycle: Idle,
            door_shut: false,
            dosed: false,
            water: 0,
            rinses: 1,
            rinses_left: 0,
        }
    }

    pub fn shut_door(&mut self) -> bool {
        rule!(self, !self.door_shut => door_shut = true)
    }

    pub fn open_door(&mut self) -> bool {
        rule!(self, self.door_shut && self.cycle == Idle => door_shut = false)
    }

    pub fn add_detergent(&mut self) -> bool {
        rule!(self, !self.dosed && self.cycle == Idle => dosed = true)
    }

    pub fn choose_rinses(&mut self, count: u64) -> bool {
        rule!(self, self.cycle == Idle && count <= 2 => rinses = count)
    }

    pub fn start(&mut self) -> bool {
        let ready = self.cycle == Idle && self.door_shut && self.dosed;
        rule!(self, ready => rinses_left = self.rinses, cycle = Filling)
    }

    pub fn fill(&mut self) -> bool {
        let next = if self.water == 1 { Washing } else { Filling };
        rule!(self, self.cycle == Filling => water = self.water + 1, cycle = next)
    }

    pub fn tumble(&mut self) -> bool {
        rule!(self, self.cycle == Washing => dosed = false, cycle = Draining)
    }

    pub fn pump(&mut self) -> Option<Cycle> {
        let (next, left) = match self.rinses_left {
            0 => (Spinning, 0),
            n => (Filling, n - 1),
        };
        rule!(self, self.cycle == Draining => water = 0, cycle = next, rinses_left = left)
            .then_some(next)
    }

    pub fn spin(&mut self) -> bool {
        rule!(self, self.cycle == Spinning => cycle = Idle)
    }

    pub fn abort(&mut self) -> bool {
        rule!(self, self.cycle == Filling || self.cycle == Washing => rinses_left = 0, cycle = Draining)
    }
}
