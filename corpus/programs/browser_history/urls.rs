#[derive(Clone, PartialEq)]
pub struct Url(String);
pub struct BrowserHistory {
    pages: Vec<Url>,
    position: usize,
}

impl Default for BrowserHistory {
    fn default() -> Self {
        Self::starting_at(Url("home".into()))
    }
}

impl BrowserHistory {
    fn starting_at(page: Url) -> Self {
        Self {
            pages: vec![page],
            position: 0,
        }
    }

    pub fn visit(&mut self, address: Url) -> Option<()> {
        let kept = &self.pages[..=self.position];
        if kept.len() == 5 || kept.last() == Some(&address) {
            return None;
        }
        self.pages = kept
            .iter()
            .cloned()
            .chain(std::iter::once(address))
            .collect();
        self.position = self.pages.len() - 1;
        Some(())
    }

    fn go(&mut self, by: isize) -> Option<Url> {
        let to = self.position.checked_add_signed(by)?;
        self.pages.get(to).cloned().inspect(|_| self.position = to)
    }

    pub fn back(&mut self) -> Option<Url> {
        self.go(-1)
    }

    pub fn forward(&mut self) -> Option<Url> {
        self.go(1)
    }

    pub fn forget(&mut self) {
        *self = Self::starting_at(self.pages[self.position].clone());
    }
}
