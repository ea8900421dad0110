#[derive(Clone, Copy, Default, PartialEq)]
pub enum Cycle {
    #[default]
    Idle,
    Filling,
    Washing,
    Draining,
    Spinning,
}

use Cycle::*;

#[derive(Default)]
pub struct WashingMachine {
    cycle: Cycle,
    door_shut: bool,
    dosed: bool,
    water: u8,
    rinses: u8,
    done: u8,
}

impl WashingMachine {
    pub fn new() -> Self {
        Self {
            rinses: 1,
            ..Self::default()
        }
    }

    pub fn view_rinses_left(&self) -> u8 {
        if self.cycle == Idle {
            0
        } else {
            self.rinses.saturating_sub(self.done)
        }
    }

    pub fn shut_door(&mut self) -> Option<()> {
        (!self.door_shut).then(|| self.door_shut = true)
    }

    pub fn open_door(&mut self) -> Option<()> {
        (self.door_shut && self.cycle == Idle).then(|| self.door_shut = false)
    }

    pub fn add_detergent(&mut self) -> Option<()> {
        (!self.dosed && self.cycle == Idle).then(|| self.dosed = true)
    }

    pub fn choose_rinses(&mut self, count: u8) -> Option<()> {
        (count <= 2 && self.cycle == Idle).then(|| self.rinses = count)
    }

    pub fn start(&mut self) -> Option<()> {
        (self.cycle == Idle && self.door_shut && self.dosed).then(|| self.cycle = Filling)
    }

    pub fn fill(&mut self) -> Option<()> {
        (self.cycle == Filling).then(|| {
            self.water += 1;
            if self.water == 2 {
                self.cycle = Washing
            }
        })
    }

    pub fn tumble(&mut self) -> Option<()> {
        (self.cycle == Washing).then(|| (self.cycle, self.dosed) = (Draining, false))
    }

    pub fn pump(&mut self) -> Option<Cycle> {
        (self.cycle == Draining).then(|| {
            self.water = 0;
            self.cycle = Spinning;
            if self.done < self.rinses {
                self.done += 1;
                self.cycle = Filling;
            }
            self.cycle
        })
    }

    pub fn spin(&mut self) -> Option<()> {
        (self.cycle == Spinning).then(|| self.cycle = Idle)
    }

    pub fn abort(&mut self) -> Option<()> {
        matches!(self.cycle, Filling | Washing)
            .then(|| (self.cycle, self.done) = (Draining, self.rinses))
    }
}
