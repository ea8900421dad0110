#[derive(Clone, Copy, Default, PartialEq)]
enum Car {
    #[default]
    Shut,
    Open,
    Bound(i32),
}

#[derive(Default)]
pub struct GoodsLift {
    floor: i32,
    car: Car,
    load: u32,
    halted: bool,
}

impl GoodsLift {
    pub fn view_target(&self) -> i32 {
        if let Car::Bound(to) = self.car {
            to
        } else {
            self.floor
        }
    }

    pub fn view_door_open(&self) -> bool {
        self.car == Car::Open
    }

    fn head_for(&mut self, to: i32) {
        self.car = if to == self.floor {
            Car::Shut
        } else {
            Car::Bound(to)
        };
    }

    pub fn send(&mut self, to: i32) -> Option<()> {
        matches!((self.car, self.halted, to), (Car::Shut, false, -2..=3)).then(|| self.head_for(to))
    }

    pub fn travel(&mut self) -> Option<i32> {
        let Car::Bound(to) = self.car else {
            return None;
        };
        self.floor += if to > self.floor { 1 } else { -1 };
        self.head_for(to);
        Some(self.floor)
    }

    pub fn open_door(&mut self) -> Option<()> {
        (self.car == Car::Shut).then(|| self.car = Car::Open)
    }

    pub fn close_door(&mut self) -> Option<()> {
        (self.car == Car::Open && self.load <= 600).then(|| self.car = Car::Shut)
    }

    pub fn load_crate(&mut self, weight: u32) -> Option<()> {
        (self.car == Car::Open && weight > 0 && weight <= 400.min(1000 - self.load))
            .then(|| self.load += weight)
    }

    pub fn unload(&mut self) -> Option<u32> {
        let load = Some(self.load).filter(|&l| l > 0 && self.car == Car::Open)?;
        self.load = 0;
        Some(load)
    }

    pub fn press_stop(&mut self) {
        self.halted = !self.halted;
        if let Car::Bound(_) = self.car {
            self.car = Car::Shut;
        }
    }
}
