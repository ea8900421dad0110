pub struct Tab {
    slots: [String; 5],
    len: usize,
    position: usize,
}

impl Tab {
    pub fn new() -> Self {
        let mut slots: [String; 5] = Default::default();
        slots[0].push_str("home");
        Self {
            slots,
            len: 1,
            position: 0,
        }
    }

    pub fn view_pages(&self) -> &[String] {
        &self.slots[..self.len]
    }

    pub fn visit(&mut self, address: String) -> Result<(), String> {
        if self.position + 1 == self.slots.len() || self.slots[self.position] == address {
            return Err(address);
        }
        self.position += 1;
        self.slots[self.position] = address;
        self.len = self.position + 1;
        Ok(())
    }

    fn seek(&mut self, to: usize) -> Option<&String> {
        if to >= self.len {
            return None;
        }
        self.position = to;
        self.slots.get(to)
    }

    pub fn back(&mut self) -> Option<&String> {
        self.seek(self.position.wrapping_sub(1))
    }

    pub fn forward(&mut self) -> Option<&String> {
        self.seek(self.position + 1)
    }

    pub fn forget(&mut self) {
        self.slots.swap(0, self.position);
        (self.len, self.position) = (1, 0);
    }
}
