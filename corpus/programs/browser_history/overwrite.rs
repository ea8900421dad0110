pub struct BrowserHistory {
    pages: Vec<String>,
    position: u32,
}

impl BrowserHistory {
    pub fn new() -> Self {
        Self {
            pages: vec![String::from("home")],
            position: 0,
        }
    }

    fn page(&self, at: u32) -> Option<String> {
        self.pages.get(at as usize).cloned()
    }

    pub fn visit(&mut self, address: String) -> bool {
        if self.position >= 4 || self.page(self.position).as_deref() == Some(address.as_str()) {
            return false;
        }
        self.position += 1;
        match self.pages.get_mut(self.position as usize) {
            Some(slot) => *slot = address,
            None => self.pages.push(address),
        }
        true
    }

    pub fn back(&mut self) -> Option<String> {
        self.position = self.position.checked_sub(1)?;
        self.page(self.position)
    }

    pub fn forward(&mut self) -> Option<String> {
        let page = self.page(self.position + 1)?;
        self.position += 1;
        Some(page)
    }

    pub fn forget(&mut self) {
        self.pages = self.page(self.position).into_iter().collect();
        self.position = 0;
    }
}
