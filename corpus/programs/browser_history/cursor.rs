pub struct BrowserHistory {
    pages: Vec<String>,
    position: usize,
}

impl BrowserHistory {
    pub fn new() -> Self {
        Self {
            pages: vec!["home".to_string()],
            position: 0,
        }
    }

    pub fn visit(&mut self, address: &str) -> bool {
        if self.position == 4 || self.pages[self.position] == address {
            return false;
        }
        self.position += 1;
        self.pages.truncate(self.position);
        self.pages.push(address.to_owned());
        true
    }

    pub fn back(&mut self) -> Option<&str> {
        self.position = self.position.checked_sub(1)?;
        Some(&self.pages[self.position])
    }

    pub fn forward(&mut self) -> Option<&str> {
        let page = self.pages.get(self.position + 1)?;
        self.position += 1;
        Some(page)
    }

    pub fn forget(&mut self) {
        self.pages = vec![self.pages.swap_remove(self.position)];
        self.position = 0;
    }
}
