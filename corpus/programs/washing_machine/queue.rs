use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq)]
pub enum Cycle {
    Idle,
    Filling,
    Washing,
    Draining,
    Spinning,
}

use Cycle::*;

pub struct WashingMachine {
    cycle: Cycle,
    plan: VecDeque<Cycle>,
    door_shut: bool,
    dosed: bool,
    water: usize,
    rinses: usize,
}

impl WashingMachine {
    pub fn new() -> Self {
        Self {
            cycle: Idle,
            plan: VecDeque::new(),
            door_shut: false,
            dosed: false,
            water: 0,
            rinses: 1,
        }
    }

    pub fn view_rinses_left(&self) -> usize {
        self.plan.len()
    }

    fn go(&mut self, from: Cycle, to: Cycle) -> Option<()> {
        (self.cycle == from).then(|| self.cycle = to)
    }

    pub fn shut_door(&mut self) -> bool {
        !std::mem::replace(&mut self.door_shut, true)
    }

    pub fn open_door(&mut self) -> bool {
        self.cycle == Idle && std::mem::take(&mut self.door_shut)
    }

    pub fn add_detergent(&mut self) -> bool {
        self.cycle == Idle && !std::mem::replace(&mut self.dosed, true)
    }

    pub fn choose_rinses(&mut self, count: usize) -> Option<()> {
        (self.cycle == Idle && count <= 2).then(|| self.rinses = count)
    }

    pub fn start(&mut self) -> Option<()> {
        if !(self.door_shut && self.dosed) {
            return None;
        }
        self.go(Idle, Filling)?;
        for _ in 0..self.rinses {
            self.plan.push_back(Filling);
        }
        Some(())
    }

    pub fn fill(&mut self) -> Option<()> {
        self.go(Filling, if self.water == 1 { Washing } else { Filling })
            .map(|_| self.water += 1)
    }

    pub fn tumble(&mut self) -> Option<()> {
        self.go(Washing, Draining).map(|_| self.dosed = false)
    }

    pub fn pump(&mut self) -> Option<Cycle> {
        if self.cycle != Draining {
            return None;
        }
        self.water = 0;
        self.cycle = self.plan.pop_front().unwrap_or(Spinning);
        Some(self.cycle)
    }

    pub fn spin(&mut self) -> Option<()> {
        self.go(Spinning, Idle)
    }

    pub fn abort(&mut self) -> Option<()> {
        self.go(Filling, Draining)
            .or_else(|| self.go(Washing, Draining))
            .map(|_| self.plan.clear())
    }
}
