use std::mem::replace;

pub struct BrowserHistory {
    behind: Vec<String>,
    current: String,
    ahead: Vec<String>,
}

impl BrowserHistory {
    pub fn new() -> Self {
        Self {
            behind: vec![],
            current: "home".into(),
            ahead: vec![],
        }
    }

    pub fn view_position(&self) -> usize {
        self.behind.len()
    }

    pub fn view_pages(&self) -> Vec<String> {
        self.behind
            .iter()
            .chain([&self.current])
            .chain(self.ahead.iter().rev())
            .cloned()
            .collect()
    }

    pub fn visit(&mut self, address: String) -> bool {
        if address == self.current || self.behind.len() >= 4 {
            return false;
        }
        self.behind.push(replace(&mut self.current, address));
        self.ahead.clear();
        true
    }

    pub fn back(&mut self) -> Option<String> {
        self.ahead
            .push(replace(&mut self.current, self.behind.pop()?));
        Some(self.current.clone())
    }

    pub fn forward(&mut self) -> Option<String> {
        self.behind
            .push(replace(&mut self.current, self.ahead.pop()?));
        Some(self.current.clone())
    }

    pub fn forget(&mut self) {
        self.behind.clear();
        self.ahead.clear();
    }
}
