pub struct Generated5Machine {
    pub mixer_fuel: u64,
    pub hopper_misses: u64,
    pub hopper_unlocked: bool,
    pub hopper_pardons: u64,
    pub loom_on: bool,
    pub loom_starts: u64,
    pub loom_used: bool,
    pub dock_fuel: u64,
    pub lathe_shielded: bool,
    pub lathe_running: bool,
    pub tanker_count: u64,
    pub valve_on: bool,
    pub valve_used: bool,
    pub kiln_free: u64,
    pub kiln_busy: u64,
    pub relay_notch: u64,
    pub relay_wrapped: bool,
    pub relay_laps: u64,
    pub ferry_count: u64,
}

impl Generated5Machine {
    pub fn new() -> Self {
        Self {
            mixer_fuel: 0,
            hopper_misses: 0,
            hopper_unlocked: false,
            hopper_pardons: 0,
            loom_on: false,
            loom_used: false,
            loom_starts: 0,
            dock_fuel: 0,
            lathe_shielded: false,
            lathe_running: false,
            tanker_count: 0,
            valve_on: false,
            valve_used: false,
            kiln_free: 8,
            kiln_busy: 0,
            relay_notch: 0,
            relay_wrapped: false,
            relay_laps: 0,
            ferry_count: 0,
        }
    }

    pub fn fuel_mixer(&mut self, litres: u64) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn fire_mixer(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn unlock_hopper(&mut self, code: u64) -> Result<u64, &'static str> {
        Ok(4 - self.hopper_misses)
    }

    pub fn lock_hopper(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn start_loom(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn stop_loom(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn service_loom(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn fuel_dock(&mut self, litres: u64) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn fire_dock(&mut self) -> Result<u64, &'static str> {
        Ok(self.dock_fuel)
    }

    pub fn siphon_dock(&mut self) -> Result<u64, &'static str> {
        Ok(self.dock_fuel % 8)
    }

    pub fn shield_lathe(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn run_lathe(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn expose_lathe(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn halt_lathe(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn unload_tanker(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn empty_tanker(&mut self) -> Result<u64, &'static str> {
        Ok(self.tanker_count)
    }

    pub fn start_valve(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn stop_valve(&mut self) -> Result<bool, &'static str> {
        Ok(self.valve_used)
    }

    pub fn book_kiln(&mut self, slots: u64) -> Result<u64, &'static str> {
        Ok(self.kiln_free)
    }

    pub fn release_kiln(&mut self, slots: u64) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn turn_relay(&mut self) -> Result<(), &'static str> {
        Ok(())
    }

    pub fn acknowledge_relay(&mut self) -> Result<u64, &'static str> {
        Ok(self.relay_notch)
    }

    pub fn load_ferry(&mut self) -> Result<(), &'static str> {
        Ok(())
    }
}
