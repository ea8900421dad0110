use std::collections::VecDeque;

pub enum NavError {
    SamePage,
    TooDeep,
    NoPage,
}

pub struct BrowserHistory {
    pages: VecDeque<String>,
    position: u8,
}

impl BrowserHistory {
    pub fn new() -> Self {
        Self {
            pages: VecDeque::from([String::from("home")]),
            position: 0,
        }
    }

    fn current(&self) -> &String {
        &self.pages[usize::from(self.position)]
    }

    fn drop_ahead(&mut self) {
        while self.pages.len() > usize::from(self.position) + 1 {
            self.pages.pop_back();
        }
    }

    pub fn visit(&mut self, address: String) -> Result<(), NavError> {
        if *self.current() == address {
            return Err(NavError::SamePage);
        }
        if self.position > 3 {
            return Err(NavError::TooDeep);
        }
        self.drop_ahead();
        self.pages.push_back(address);
        self.position += 1;
        Ok(())
    }

    pub fn back(&mut self) -> Result<String, NavError> {
        self.position = self.position.checked_sub(1).ok_or(NavError::NoPage)?;
        Ok(self.current().clone())
    }

    pub fn forward(&mut self) -> Result<String, NavError> {
        if usize::from(self.position) + 1 == self.pages.len() {
            return Err(NavError::NoPage);
        }
        self.position += 1;
        Ok(self.current().clone())
    }

    pub fn forget(&mut self) {
        self.drop_ahead();
        while self.position > 0 {
            self.pages.pop_front();
            self.position -= 1;
        }
    }
}
