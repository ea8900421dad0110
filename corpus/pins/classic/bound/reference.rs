#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HopperStage {
    HopperOrdered,
    HopperBuilt,
    HopperTested,
    HopperFitted,
    HopperRetired,
}

#[derive(Debug, Clone)]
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
        if self.hopper_stage == HopperStage::HopperRetired {
            return Err("guard on hopper_stage");
        }
        if self.hopper_stage == HopperStage::HopperOrdered {
            self.hopper_stage = HopperStage::HopperBuilt;
        } else if self.hopper_stage == HopperStage::HopperBuilt {
            self.hopper_stage = HopperStage::HopperTested;
        } else if self.hopper_stage == HopperStage::HopperTested {
            self.hopper_stage = HopperStage::HopperFitted;
        } else {
            if !self.hopper_approved {
                return Err("guard on hopper_approved");
            }
            self.hopper_stage = HopperStage::HopperRetired;
        }
        Ok(())
    }

    pub fn approve_hopper(&mut self) -> Result<(), &'static str> {
        if self.hopper_stage != HopperStage::HopperBuilt || self.hopper_approved {
            return Err("guard on hopper_stage");
        }
        self.hopper_approved = true;
        Ok(())
    }

    pub fn shift_boiler(&mut self, change: i64) -> Result<(), &'static str> {
        let saved_boiler_offset = self.boiler_offset;
        if change < -4 {
            return Err("guard on change");
        }
        self.boiler_offset += change;
        if self.boiler_offset < -11 || self.boiler_offset > 11 {
            self.boiler_offset = saved_boiler_offset;
            return Err("guard on boiler_offset");
        }
        Ok(())
    }
}
