#[derive(Clone, Copy, PartialEq)]
pub enum Cycle {
    Idle,
    Filling,
    Washing,
    Draining,
    Spinning,
}

use Cycle::*;

struct Run {
    step: Cycle,
    water: u32,
    left: u32,
}

pub struct Washer {
    run: Option<Run>,
    door_shut: bool,
    dosed: bool,
    rinses: u32,
}

impl Washer {
    pub fn new() -> Self {
        Self {
            run: None,
            door_shut: false,
            dosed: false,
            rinses: 1,
        }
    }

    pub fn view_cycle(&self) -> Cycle {
        self.run.as_ref().map_or(Idle, |r| r.step)
    }

    pub fn view_water(&self) -> u32 {
        self.run.as_ref().map_or(0, |r| r.water)
    }

    pub fn view_rinses_left(&self) -> u32 {
        self.run.as_ref().map(|r| r.left).unwrap_or(0)
    }

    fn at(&mut self, step: Cycle) -> Option<&mut Run> {
        self.run.as_mut().filter(|r| r.step == step)
    }

    pub fn shut_door(&mut self) -> Option<()> {
        (!self.door_shut).then(|| self.door_shut = true)
    }

    pub fn open_door(&mut self) -> Option<()> {
        (self.door_shut && self.run.is_none()).then(|| self.door_shut = false)
    }

    pub fn add_detergent(&mut self) -> Option<()> {
        (!self.dosed && self.run.is_none()).then(|| self.dosed = true)
    }

    pub fn choose_rinses(&mut self, count: u32) -> Option<()> {
        (count < 3 && self.run.is_none()).then(|| self.rinses = count)
    }

    pub fn start(&mut self) -> Option<()> {
        (self.run.is_none() && self.door_shut && self.dosed).then(|| {
            self.run = Some(Run {
                step: Filling,
                water: 0,
                left: self.rinses,
            })
        })
    }

    pub fn fill(&mut self) -> Option<()> {
        let run = self.at(Filling)?;
        run.water += 1;
        if run.water == 2 {
            run.step = Washing;
        }
        Some(())
    }

    pub fn tumble(&mut self) -> Option<()> {
        self.at(Washing)?.step = Draining;
        self.dosed = false;
        Some(())
    }

    pub fn pump(&mut self) -> Option<Cycle> {
        let run = self.at(Draining)?;
        let (step, left) = run
            .left
            .checked_sub(1)
            .map_or((Spinning, 0), |n| (Filling, n));
        *run = Run {
            step,
            water: 0,
            left,
        };
        Some(step)
    }

    pub fn spin(&mut self) -> Option<()> {
        self.at(Spinning)?;
        self.run = None;
        Some(())
    }

    pub fn abort(&mut self) -> Option<()> {
        let run = self
            .run
            .as_mut()
            .filter(|r| matches!(r.step, Filling | Washing))?;
        run.step = Draining;
        run.left = 0;
        Some(())
    }
}
