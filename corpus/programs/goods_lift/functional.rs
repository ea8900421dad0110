#[derive(Clone, Copy, Default)]
pub struct GoodsLift {
    floor: i64,
    target: i64,
    door_open: bool,
    load: u64,
    halted: bool,
}

impl GoodsLift {
    fn when(&mut self, guard: bool, next: impl Fn(Self) -> Self) -> Option<Self> {
        guard.then(|| std::mem::replace(self, next(*self)))
    }

    pub fn send(&mut self, to: i64) -> bool {
        let idle = !self.door_open && !self.halted && self.floor == self.target;
        self.when(idle && to >= -2 && to <= 3, |s| Self { target: to, ..s })
            .is_some()
    }

    pub fn travel(&mut self) -> Option<i64> {
        self.when(self.floor != self.target && !self.halted, |s| Self {
            floor: s.floor + (s.target - s.floor).signum(),
            ..s
        })?;
        Some(self.floor)
    }

    pub fn open_door(&mut self) -> bool {
        self.when(self.floor == self.target && !self.door_open, |s| Self {
            door_open: true,
            ..s
        })
        .is_some()
    }

    pub fn close_door(&mut self) -> bool {
        self.when(self.door_open && self.load <= 600, |s| Self {
            door_open: false,
            ..s
        })
        .is_some()
    }

    pub fn load_crate(&mut self, weight: u64) -> bool {
        let fits = weight >= 1 && weight <= 400 && self.load + weight <= 1000;
        self.when(self.door_open && fits, |s| Self {
            load: s.load + weight,
            ..s
        })
        .is_some()
    }

    pub fn unload(&mut self) -> Option<u64> {
        self.when(self.door_open && self.load > 0, |s| Self { load: 0, ..s })
            .map(|old| old.load)
    }

    pub fn press_stop(&mut self) {
        self.when(true, |s| Self {
            halted: !s.halted,
            target: s.floor,
            ..s
        });
    }
}
