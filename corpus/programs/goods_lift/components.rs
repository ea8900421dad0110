#[derive(Default)]
struct Drive {
    floor: i64,
    target: i64,
}

impl Drive {
    fn resting(&self) -> bool {
        self.floor == self.target
    }

    fn step(&mut self) -> Option<i64> {
        match self.floor.cmp(&self.target) {
            std::cmp::Ordering::Less => self.floor += 1,
            std::cmp::Ordering::Equal => return None,
            std::cmp::Ordering::Greater => self.floor -= 1,
        }
        Some(self.floor)
    }
}

pub struct Interlock;

fn check(ok: bool) -> Result<(), Interlock> {
    ok.then_some(()).ok_or(Interlock)
}

#[derive(Default)]
pub struct Lift {
    drive: Drive,
    door_open: bool,
    load: u64,
    halted: bool,
}

impl Lift {
    pub fn view_floor(&self) -> i64 {
        self.drive.floor
    }

    pub fn view_target(&self) -> i64 {
        self.drive.target
    }

    pub fn send(&mut self, to: i64) -> Result<(), Interlock> {
        check(self.drive.resting() && !(self.door_open || self.halted) && to == to.clamp(-2, 3))
            .map(|()| self.drive.target = to)
    }

    pub fn travel(&mut self) -> Result<i64, Interlock> {
        check(!self.halted)?;
        self.drive.step().ok_or(Interlock)
    }

    pub fn open_door(&mut self) -> Result<(), Interlock> {
        check(self.drive.resting() && !self.door_open).map(|()| self.door_open = true)
    }

    pub fn close_door(&mut self) -> Result<(), Interlock> {
        check(self.door_open && self.load <= 600).map(|()| self.door_open = false)
    }

    pub fn load_crate(&mut self, weight: u64) -> Result<(), Interlock> {
        let total = self.load.saturating_add(weight);
        check(self.door_open && (1..=400).contains(&weight) && total <= 1000)
            .map(|()| self.load = total)
    }

    pub fn unload(&mut self) -> Result<u64, Interlock> {
        check(self.door_open && self.load != 0).map(|()| std::mem::replace(&mut self.load, 0))
    }

    pub fn press_stop(&mut self) {
        self.halted = !self.halted;
        self.drive.target = self.drive.floor;
    }
}
