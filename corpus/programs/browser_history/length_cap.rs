pub struct BrowserHistory {
    pages: Vec<String>,
    position: usize,
}

const CAPACITY: usize = 5;

impl BrowserHistory {
    pub fn new() -> Self {
        let mut pages = Vec::with_capacity(CAPACITY);
        pages.push("home".to_owned());
        Self { pages, position: 0 }
    }

    pub fn visit(&mut self, address: String) -> Result<(), ()> {
        if self.pages.len() >= CAPACITY || address == self.pages[self.position] {
            return Err(());
        }
        self.position += 1;
        let _ = self.pages.split_off(self.position);
        self.pages.push(address);
        Ok(())
    }

    pub fn back(&mut self) -> Result<String, ()> {
        if self.position == 0 {
            return Err(());
        }
        self.position -= 1;
        Ok(self.pages[self.position].clone())
    }

    pub fn forward(&mut self) -> Result<String, ()> {
        if self.position + 1 >= self.pages.len() {
            return Err(());
        }
        self.position += 1;
        Ok(self.pages[self.position].clone())
    }

    pub fn forget(&mut self) {
        self.pages.rotate_left(self.position);
        self.pages.truncate(1);
        self.position = 0;
    }
}
