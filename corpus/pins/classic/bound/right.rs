#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HopperStage {
    HopperOrdered,
    HopperBuilt,
    HopperTested,
    HopperFitted,
    HopperRetired,
}

pub struct Generated4Machine {
    pub hopper_stage: HopperStage,
    pub hopper_approved: bool,
    pub boiler_offset: i64,
}

impl Generated4Machine {
    pub fn new() -> Self {
        Self { hopper_stage: HopperStage::HopperOrdered, hopper_approved: false, boiler_offset: 0 }
    }

    pub fn advance_hopper(&mut self) -> Result<(), &'static str> {
        ensure(self.hopper_stage != HopperStage::HopperRetired)?;
        if self.hopper_stage == HopperStage::HopperOrdered {
            self.hopper_stage = HopperStage::HopperBuilt;
        } else if self.hopper_stage == HopperStage::HopperBuilt {
            self.hopper_stage = HopperStage::HopperTested;
        } else if self.hopper_stage == HopperStage::HopperTested {
            self.hopper_stage = HopperStage::HopperFitted;
        } else {
            ensure(self.hopper_approved)?;
            self.hopper_stage = HopperStage::HopperRetired;
        }
        Ok(())
    }

    pub fn approve_hopper(&mut self) -> Result<(), &'static str> {
        ensure(!self.hopper_approved && self.hopper_stage == HopperStage::HopperBuilt)?;
        self.hopper_approved = true;
        Ok(())
    }

    pub fn shift_boiler(&mut self, change: i64) -> Result<(), &'static str> {
        let saved_boiler_offset = self.boiler_offset;
        ensure(change >= -4)?;
        self.boiler_offset += change;
        if self.boiler_offset < -11 || self.boiler_offset > 11 {
            self.boiler_offset = saved_boiler_offset;
            return Err("guard on boiler_offset");
        }
        Ok(())
    }
}

fn ensure(condition: bool) -> Result<(), &'static str> {
    condition.then_some(()).ok_or("refused")
}
