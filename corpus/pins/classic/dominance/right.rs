pub struct Generated5Machine {
    pub mixer_fuel: u64,
    pub hopper_misses: u64,
    pub hopper_unlocked: bool,
    pub hopper_pardons: u64,
    pub loom_on: bool,
    pub loom_used: bool,
    pub loom_starts: u64,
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
        if litres != 1 && litres != 5 || self.mixer_fuel + litres > 27 {
            return Err("guard on litres");
        }
        self.mixer_fuel += litres;
        Ok(())
    }

    pub fn fire_mixer(&mut self) -> Result<(), &'static str> {
        if self.mixer_fuel < 10 {
            return Err("guard on mixer_fuel");
        }
        self.mixer_fuel -= 10;
        Ok(())
    }

    pub fn unlock_hopper(&mut self, code: u64) -> Result<u64, &'static str> {
        if self.mixer_fuel < 10 || self.hopper_unlocked || self.hopper_misses >= 4 {
            return Err("guard on mixer_fuel");
        }
        if code == 709 {
            self.hopper_unlocked = true;
            self.hopper_misses = 0;
        } else {
            self.hopper_misses += 1;
        }
        Ok(4 - self.hopper_misses)
    }

    pub fn lock_hopper(&mut self) -> Result<(), &'static str> {
        if self.mixer_fuel < 10 || !self.hopper_unlocked {
            return Err("guard on mixer_fuel");
        }
        self.hopper_unlocked = false;
        Ok(())
    }

    pub fn start_loom(&mut self) -> Result<(), &'static str> {
        if !self.hopper_unlocked {
            return Err("guard on hopper_unlocked");
        }
        self.loom_used = true;
        self.loom_starts += 1;
        Ok(())
    }

    pub fn stop_loom(&mut self) -> Result<(), &'static str> {
        if !self.loom_on {
            return Err("guard on loom_on");
        }
        Ok(())
    }

    pub fn service_loom(&mut self) -> Result<(), &'static str> {
        if !self.hopper_unlocked || !self.loom_used || self.loom_on {
            return Err("guard on hopper_unlocked");
        }
        self.loom_used = false;
        Ok(())
    }

    pub fn fuel_dock(&mut self, litres: u64) -> Result<(), &'static str> {
        let saved_dock_fuel = self.dock_fuel;
        if litres != 2 && litres != 5 {
            return Err("guard on litres");
        }
        self.dock_fuel += litres;
        if self.dock_fuel > 16 {
            self.dock_fuel = saved_dock_fuel;
            return Err("guard on dock_fuel");
        }
        Ok(())
    }

    pub fn fire_dock(&mut self) -> Result<u64, &'static str> {
        if self.dock_fuel < 8 {
            return Err("guard on dock_fuel");
        }
        self.dock_fuel -= 8;
        Ok(self.dock_fuel)
    }

    pub fn siphon_dock(&mut self) -> Result<u64, &'static str> {
        let spare: u64 = self.dock_fuel % 8;
        if spare <= 0 {
            return Err("guard on spare");
        }
        self.dock_fuel -= spare;
        Ok(spare)
    }

    pub fn shield_lathe(&mut self) -> Result<(), &'static str> {
        if !self.hopper_unlocked || self.lathe_shielded {
            return Err("guard on hopper_unlocked");
        }
        self.lathe_shielded = true;
        Ok(())
    }

    pub fn run_lathe(&mut self) -> Result<(), &'static str> {
        if !self.hopper_unlocked || !self.lathe_shielded || self.lathe_running {
            return Err("guard on hopper_unlocked");
        }
        self.lathe_running = true;
        Ok(())
    }

    pub fn expose_lathe(&mut self) -> Result<(), &'static str> {
        if !self.hopper_unlocked || !self.lathe_shielded {
            return Err("guard on hopper_unlocked");
        }
        self.lathe_running = false;
        self.lathe_shielded = false;
        Ok(())
    }

    pub fn halt_lathe(&mut self) -> Result<(), &'static str> {
        if !self.lathe_running {
            return Err("guard on lathe_running");
        }
        self.lathe_running = false;
        Ok(())
    }

    pub fn unload_tanker(&mut self) -> Result<(), &'static str> {
        if self.tanker_count <= 0 {
            return Err("guard on tanker_count");
        }
        Ok(())
    }

    pub fn empty_tanker(&mut self) -> Result<u64, &'static str> {
        if self.tanker_count != 6 {
            return Err("guard on tanker_count");
        }
        Ok(self.tanker_count)
    }

    pub fn start_valve(&mut self) -> Result<(), &'static str> {
        if self.valve_on {
            return Err("guard on valve_on");
        }
        self.valve_on = true;
        self.valve_used = true;
        Ok(())
    }

    pub fn stop_valve(&mut self) -> Result<bool, &'static str> {
        if !self.valve_on {
            return Err("guard on valve_on");
        }
        self.valve_on = false;
        Ok(self.valve_used)
    }

    pub fn book_kiln(&mut self, slots: u64) -> Result<u64, &'static str> {
        if !self.valve_on || slots < 1 || slots > 3 || slots > self.kiln_free {
            return Err("guard on valve_on");
        }
        self.kiln_free -= slots;
        self.kiln_busy += slots;
        Ok(self.kiln_free)
    }

    pub fn release_kiln(&mut self, slots: u64) -> Result<(), &'static str> {
        if slots <= 0 || slots > self.kiln_busy {
            return Err("guard on slots");
        }
        self.kiln_busy -= slots;
        self.kiln_free += slots;
        Ok(())
    }

    pub fn turn_relay(&mut self) -> Result<(), &'static str> {
        if self.tanker_count < 1 {
            return Err("guard on tanker_count");
        }
        Ok(())
    }

    pub fn acknowledge_relay(&mut self) -> Result<u64, &'static str> {
        if !self.relay_wrapped {
            return Err("guard on relay_wrapped");
        }
        Ok(self.relay_notch)
    }

    pub fn load_ferry(&mut self) -> Result<(), &'static str> {
        if self.tanker_count < 1 {
            return Err("guard on tanker_count");
        }
        Ok(())
    }
}
