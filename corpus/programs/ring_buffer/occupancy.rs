#[derive(Default)]
pub struct RingBuffer {
    used: [bool; 4],
    read_at: usize,
    write_at: usize,
}

impl RingBuffer {
    pub fn view_filled(&self) -> usize {
        self.used.iter().filter(|&&u| u).count()
    }

    pub fn write(&mut self) -> Option<usize> {
        let i = self.write_at;
        if self.used[i] {
            return None;
        }
        self.used[i] = true;
        self.write_at = (i + 1) % self.used.len();
        Some(i)
    }

    pub fn read(&mut self) -> Option<usize> {
        let i = self.read_at;
        if !self.used[i] {
            return None;
        }
        self.used[i] = false;
        self.read_at = (i + 1) % self.used.len();
        Some(i)
    }

    pub fn flush(&mut self) {
        self.used.fill(false);
        self.read_at = self.write_at;
    }
}
