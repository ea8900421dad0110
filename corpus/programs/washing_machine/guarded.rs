#[derive(Clone, Copy, Default, PartialEq)]
pub enum Cycle {
    #[default]
    Idle,
    Filling,
    Washing,
    Draining,
    Spinning,
}

#[derive(Default)]
pub struct WashingMachine {
    cycle: Cycle,
    door_shut: bool,
    dosed: bool,
    water: u8,
    rinses: u8,
    rinses_left: u8,
}

impl WashingMachine {
    pub fn new() -> Self {
        Self {
            rinses: 1,
            ..Default::default()
        }
    }

    fn during(&mut self, cycle: Cycle) -> Result<&mut Self, Cycle> {
        if self.cycle == cycle {
            Ok(self)
        } else {
            Err(self.cycle)
        }
    }

    pub fn shut_door(&mut self) -> bool {
        !std::mem::replace(&mut self.door_shut, true)
    }

    pub fn open_door(&mut self) -> bool {
        self.during(Cycle::Idle)
            .is_ok_and(|m| std::mem::take(&mut m.door_shut))
    }

    pub fn add_detergent(&mut self) -> bool {
        self.during(Cycle::Idle)
            .is_ok_and(|m| !std::mem::replace(&mut m.dosed, true))
    }

    pub fn choose_rinses(&mut self, count: u8) -> bool {
        count <= 2 && self.during(Cycle::Idle).map(|m| m.rinses = count).is_ok()
    }

    pub fn start(&mut self) -> Option<()> {
        let m = self
            .during(Cycle::Idle)
            .ok()
            .filter(|m| m.door_shut && m.dosed)?;
        m.rinses_left = m.rinses;
        m.cycle = Cycle::Filling;
        Some(())
    }

    pub fn fill(&mut self) -> Result<(), Cycle> {
        self.during(Cycle::Filling)?.water += 1;
        if self.water == 2 {
            self.cycle = Cycle::Washing;
        }
        Ok(())
    }

    pub fn tumble(&mut self) -> Result<(), Cycle> {
        self.during(Cycle::Washing)?.cycle = Cycle::Draining;
        self.dosed = false;
        Ok(())
    }

    pub fn pump(&mut self) -> Result<Cycle, Cycle> {
        self.during(Cycle::Draining)?.water = 0;
        self.cycle = if self.rinses_left > 0 {
            Cycle::Filling
        } else {
            Cycle::Spinning
        };
        self.rinses_left = self.rinses_left.saturating_sub(1);
        Ok(self.cycle)
    }

    pub fn spin(&mut self) -> Result<(), Cycle> {
        self.during(Cycle::Spinning)?.cycle = Cycle::Idle;
        Ok(())
    }

    pub fn abort(&mut self) -> bool {
        let (Cycle::Filling | Cycle::Washing) = self.cycle else {
            return false;
        };
        (self.cycle, self.rinses_left) = (Cycle::Draining, 0);
        true
    }
}
