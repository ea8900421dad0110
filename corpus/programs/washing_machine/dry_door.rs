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
    door_shut: bool,
    dosed: bool,
    water: i32,
    rinses: i32,
    rinses_left: i32,
}

fn set<T>(when: bool, slot: &mut T, value: T) -> bool {
    if when {
        *slot = value;
    }
    when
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
        set(!self.door_shut, &mut self.door_shut, true)
    }

    pub fn open_door(&mut self) -> bool {
        set(
            self.door_shut && self.water == 0 && self.cycle != Filling,
            &mut self.door_shut,
            false,
        )
    }

    pub fn add_detergent(&mut self) -> bool {
        set(self.cycle == Idle && !self.dosed, &mut self.dosed, true)
    }

    pub fn choose_rinses(&mut self, count: i32) -> bool {
        set(self.cycle == Idle && count <= 2, &mut self.rinses, count)
    }

    pub fn start(&mut self) -> bool {
        let go = set(
            self.cycle == Idle && self.door_shut && self.dosed,
            &mut self.cycle,
            Filling,
        );
        set(go, &mut self.rinses_left, self.rinses)
    }

    pub fn fill(&mut self) -> bool {
        let go = self.cycle == Filling;
        self.water += i32::from(go);
        set(go && self.water == 2, &mut self.cycle, Washing);
        go
    }

    pub fn tumble(&mut self) -> bool {
        set(
            set(self.cycle == Washing, &mut self.cycle, Draining),
            &mut self.dosed,
            false,
        )
    }

    pub fn pump(&mut self) -> Option<Cycle> {
        if !set(self.cycle == Draining, &mut self.cycle, Spinning) {
            return None;
        }
        self.water = 0;
        self.rinses_left -= set(self.rinses_left > 0, &mut self.cycle, Filling) as i32;
        Some(self.cycle)
    }

    pub fn spin(&mut self) -> bool {
        set(self.cycle == Spinning, &mut self.cycle, Idle)
    }

    pub fn abort(&mut self) -> bool {
        let go = set(
            [Filling, Washing].contains(&self.cycle),
            &mut self.cycle,
            Draining,
        );
        set(go, &mut self.rinses_left, 0)
    }
}
