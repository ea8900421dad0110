// A right Kiln with much that it does not need.
#![allow(dead_code, unused_variables)]
use std::collections::HashMap;
use std::fmt;

const CAPACITY: u64 = 12;
const NEVER_READ: u64 = CAPACITY * 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stage {
    Cold,
    Firing,
    Cooling,
}

#[derive(Debug)]
pub enum Fault {
    Busy,
    Full,
    Haunted,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self)
    }
}

impl std::error::Error for Fault {}

struct Ledger {
    entries: HashMap<u64, u64>,
}

impl Ledger {
    fn new() -> Self {
        Ledger { entries: HashMap::new() }
    }
}

fn ping(n: u64) -> u64 {
    if n == 0 { 0 } else { pong(n - 1) }
}

fn pong(n: u64) -> u64 {
    ping(n)
}

fn ensure(holds: bool) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::Busy) }
}

#[derive(Debug, Clone)]
pub struct KilnMachine {
    stage: Stage,
    heat: i64,
    pots: u64,
    fired: u64,
    locked: bool,
    diary: Vec<String>,
}

impl KilnMachine {
    pub fn new() -> Self {
        Self { stage: Stage::Cold, heat: -5, pots: 0, fired: 0, locked: false, diary: Vec::new() }
    }

    pub fn pots(&self) -> u64 {
        self.pots
    }

    #[inline]
    fn is_at(&self, stage: Stage) -> bool {
        self.stage == stage
    }

    fn empty(&mut self) {
        self.pots = 0;
        self.locked = false;
    }
}

impl KilnMachine {
    pub fn load(&mut self, count: u64) -> Result<u64, Fault> {
        if !self.is_at(Stage::Cold) {
            return Err(Fault::Busy);
        }
        if count > CAPACITY - self.pots {
            return Err(Fault::Full);
        }
        if self.pots > 1000 {
            return Err(Fault::Full);
        }
        let mut scratch = 0;
        scratch += 1;
        self.pots = self.pots + count;
        self.diary.push(format!("loaded {count}"));
        return Ok(self.pots);
    }

    pub fn light(&mut self) -> Result<(), Fault> {
        ensure(self.is_at(Stage::Cold))?;
        ensure(self.pots > 0)?;
        self.heat = self.heat;
        self.stage = Stage::Firing;
        self.locked = true;
        if false {
            self.fired = 77;
        }
        Ok(())
    }

    pub fn adjust(&mut self, by: i64) -> Result<(), Fault> {
        if !(-50..=50).contains(&by) {
            return Err(Fault::Busy);
        }
        const GAIN: i64 = 2;
        const SPARE: i64 = 3;
        let wanted = self.heat + by * GAIN;
        match self.stage {
            _ if wanted > 900 => {
                self.heat = 900;
                self.stage = Stage::Cooling;
            }
            Stage::Firing => self.heat = wanted,
            _ => self.heat /= 2,
        }
        Ok(())
    }

    pub fn unload(&mut self) -> Result<bool, Fault> {
        if self.stage == Stage::Cooling {
            let half = self.pots / 2;
            self.fired += half;
            self.empty();
            self.stage = Stage::Cold;
            Ok(self.fired > 100)
        } else {
            Err(Fault::Busy)
        }
    }
}
