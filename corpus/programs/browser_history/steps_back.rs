pub struct BrowserHistory {
    pages: Vec<Box<str>>,
    undone: usize,
}

impl BrowserHistory {
    pub fn new() -> Self {
        Self {
            pages: vec!["home".into()],
            undone: 0,
        }
    }

    pub fn view_position(&self) -> usize {
        self.pages.len() - 1 - self.undone
    }

    pub fn visit(&mut self, address: &str) -> bool {
        let at = self.view_position();
        if at >= 4 || &*self.pages[at] == address {
            return false;
        }
        self.pages.drain(at + 1..);
        self.pages.push(address.into());
        self.undone = 0;
        true
    }

    pub fn back(&mut self) -> Option<String> {
        let page = self.pages.iter().rev().nth(self.undone + 1)?;
        self.undone += 1;
        Some(page.to_string())
    }

    pub fn forward(&mut self) -> Option<String> {
        self.undone = self.undone.checked_sub(1)?;
        Some(self.pages[self.view_position()].to_string())
    }

    pub fn forget(&mut self) {
        let page = self.pages.remove(self.view_position());
        *self = Self {
            pages: vec![page],
            undone: 0,
        };
    }
}
