mod eeprom {
    pub const PUK: u32 = 80_417_263;
    pub struct Eeprom {
        pub pin: u32,
        pub tries: u8,
    }

    pub const FACTORY: Eeprom = Eeprom {
        pin: 1111,
        tries: 3,
    };
}

pub struct SimCard {
    rom: eeprom::Eeprom,
    unlocked: bool,
}

impl SimCard {
    pub fn new() -> Self {
        Self {
            rom: eeprom::FACTORY,
            unlocked: false,
        }
    }

    pub fn view_pin(&self) -> u32 {
        self.rom.pin
    }

    pub fn view_tries_left(&self) -> u8 {
        self.rom.tries
    }

    pub fn enter_pin(&mut self, guess: u32) -> Option<bool> {
        let rom = &mut self.rom;
        if self.unlocked || rom.tries == 0 {
            return None;
        }
        rom.tries -= 1;
        if guess ^ rom.pin == 0 {
            rom.tries = eeprom::FACTORY.tries;
            self.unlocked = true;
        }
        Some(self.unlocked)
    }

    pub fn change_pin(&mut self, fresh: u32) -> bool {
        if !self.unlocked || fresh > 9999 {
            return false;
        }
        std::mem::replace(&mut self.rom.pin, fresh) != fresh
    }

    pub fn power_off(&mut self) {
        self.unlocked = false;
    }

    pub fn unblock(&mut self, key: u32) -> bool {
        if self.rom.tries > 0 || key != eeprom::PUK {
            return false;
        }
        self.rom = eeprom::FACTORY;
        true
    }
}
