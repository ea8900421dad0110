#[derive(Debug, Clone)]
pub struct Generated3Machine {
    pub kiln_shielded: bool,
    pub kiln_running: bool,
    pub scanner_offset: i64,
    pub ferry_shielded: bool,
    pub ferry_running: bool,
}

impl Generated3Machine {
    pub fn new() -> Self {
        Self {
            kiln_shielded: false,
            kiln_running: false,
            scanner_offset: -1,
            ferry_shielded: false,
            ferry_running: false,
        }
    }

    pub fn run_kiln(&mut self) -> Result<(), &'static str> {
        if self.kiln_running {
            return Err("guard on kiln_running");
        }
        self.kiln_running = true;
        Ok(())
    }

    pub fn shift_scanner(&mut self, change: i64) -> Result<(), &'static str> {
        let saved_scanner_offset = self.scanner_offset;
        if change > 4 {
            return Err("guard on change");
        }
        self.scanner_offset += change;
        if self.scanner_offset < -5 || self.scanner_offset > 5 {
            self.scanner_offset = saved_scanner_offset;
            return Err("guard on scanner_offset");
        }
        Ok(())
    }

    pub fn settle_scanner(&mut self) -> Result<(), &'static str> {
        if self.scanner_offset == 0 {
            return Err("guard on scanner_offset");
        }
        let _rest: i64 = self.scanner_offset % 2;
        Ok(())
    }

    pub fn shield_ferry(&mut self) -> Result<(), &'static str> {
        if self.ferry_shielded {
            return Err("guard on ferry_shielded");
        }
        self.ferry_shielded = true;
        Ok(())
    }
}
