pub enum Cycle {
    Idle,
    Filling,
    Washing,
    Draining,
    Spinning,
}

const IDLE: u8 = 0;
const FILL: u8 = 1;
const WASH: u8 = 2;
const DRAIN: u8 = 4;
const SPIN: u8 = 8;

pub struct WashingMachine {
    relays: u8,
    inputs: u8,
    water: u8,
    rinses: u8,
    rinses_left: u8,
}

impl WashingMachine {
    pub const fn new() -> Self {
        Self {
            relays: IDLE,
            inputs: 0,
            water: 0,
            rinses: 1,
            rinses_left: 0,
        }
    }

    pub fn view_cycle(&self) -> Cycle {
        match self.relays {
            FILL => Cycle::Filling,
            WASH => Cycle::Washing,
            DRAIN => Cycle::Draining,
            SPIN => Cycle::Spinning,
            IDLE => Cycle::Idle,
            _ => unreachable!("two relays are on"),
        }
    }

    pub fn view_door_shut(&self) -> bool {
        self.inputs & 1 == 1
    }

    pub fn view_dosed(&self) -> bool {
        self.inputs >> 1 == 1
    }

    fn input(&mut self, bit: u8, to: u8) -> bool {
        let change = self.relays == IDLE && (self.inputs >> bit) & 1 != to;
        self.inputs ^= (change as u8) << bit;
        change
    }

    pub fn shut_door(&mut self) -> bool {
        self.input(0, 1)
    }

    pub fn open_door(&mut self) -> bool {
        self.input(0, 0)
    }

    pub fn add_detergent(&mut self) -> bool {
        self.input(1, 1)
    }

    pub fn choose_rinses(&mut self, count: u8) -> Option<()> {
        (self.relays == IDLE && count < 3).then(|| self.rinses = count)
    }

    pub fn start(&mut self) -> Option<()> {
        (self.relays == IDLE && self.inputs == 3)
            .then(|| (self.relays, self.rinses_left) = (FILL, self.rinses))
    }

    pub fn fill(&mut self) -> Option<()> {
        (self.relays == FILL).then(|| {
            self.relays <<= self.water;
            self.water += 1;
        })
    }

    pub fn tumble(&mut self) -> Option<()> {
        (self.relays == WASH).then(|| (self.relays, self.inputs) = (DRAIN, self.inputs & 1))
    }

    pub fn pump(&mut self) -> Option<Cycle> {
        if self.relays != DRAIN {
            return None;
        }
        self.water = 0;
        self.relays = SPIN;
        if self.rinses_left != 0 {
            self.rinses_left -= 1;
            self.relays = FILL;
        }
        Some(self.view_cycle())
    }

    pub fn spin(&mut self) -> Option<()> {
        (self.relays == SPIN).then(|| self.relays = IDLE)
    }

    pub fn abort(&mut self) -> Option<()> {
        (self.relays & (FILL | WASH) != 0).then(|| (self.relays, self.rinses_left) = (DRAIN, 0))
    }
}
