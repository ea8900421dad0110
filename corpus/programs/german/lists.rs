#[derive(Clone, Copy, PartialEq, Default)]
pub enum Command {
    #[default]
    Idle,
    WantsShared,
    WantsExclusive,
}

#[derive(Clone, Default)]
struct Roster(Vec<usize>);

impl Roster {
    fn has(&self, c: usize) -> bool {
        self.0.contains(&c)
    }

    fn lacks(&self, c: usize) -> Option<()> {
        (!self.has(c)).then_some(())
    }

    fn enrol(&mut self, c: usize) {
        if !self.has(c) {
            self.0.push(c);
        }
    }

    fn strike(&mut self, c: usize) -> Option<()> {
        let had = self.has(c);
        self.0.retain(|&other| other != c);
        had.then_some(())
    }
}

#[derive(Default)]
pub struct German {
    shared: Roster,
    exclusive: Roster,
    ask_shared: Roster,
    ask_exclusive: Roster,
    invalidate: Roster,
    grant_shared: Roster,
    grant_exclusive: Roster,
    acknowledged: Roster,
    sharers: Roster,
    to_invalidate: Roster,
    exclusive_granted: bool,
    command: Command,
    client: usize,
}

impl German {
    fn may_ask(&self, c: usize) -> Option<()> {
        self.ask_shared.lacks(c).and(self.ask_exclusive.lacks(c)).and(self.exclusive.lacks(c))
    }

    fn reachable(&self, c: usize) -> Option<()> {
        self.invalidate.lacks(c).and(self.grant_shared.lacks(c)).and(self.grant_exclusive.lacks(c))
    }

    pub fn request_shared(&mut self, c: usize) -> Option<()> {
        self.may_ask(c).and(self.shared.lacks(c)).map(|()| self.ask_shared.enrol(c))
    }

    pub fn request_exclusive(&mut self, c: usize) -> Option<()> {
        self.may_ask(c).map(|()| self.ask_exclusive.enrol(c))
    }

    pub fn take_request(&mut self, c: usize) -> Option<()> {
        if self.command != Command::Idle {
            return None;
        }
        let shared = self.ask_shared.strike(c).map(|()| Command::WantsShared);
        let exclusive = self.ask_exclusive.strike(c).map(|()| Command::WantsExclusive);
        self.command = shared.or(exclusive)?;
        self.client = c;
        self.to_invalidate = self.sharers.clone();
        Some(())
    }

    pub fn send_invalidate(&mut self, c: usize) -> Option<()> {
        if self.command == Command::Idle || self.command == Command::WantsShared && !self.exclusive_granted {
            return None;
        }
        self.reachable(c)?;
        self.to_invalidate.strike(c)?;
        self.invalidate.enrol(c);
        Some(())
    }

    pub fn acknowledge(&mut self, c: usize) -> Option<()> {
        self.acknowledged.lacks(c)?;
        self.invalidate.strike(c)?;
        self.acknowledged.enrol(c);
        self.shared.strike(c);
        self.exclusive.strike(c);
        Some(())
    }

    pub fn take_acknowledgement(&mut self, c: usize) -> Option<()> {
        if self.command == Command::Idle {
            return None;
        }
        self.acknowledged.strike(c)?;
        self.sharers.strike(c);
        self.exclusive_granted = false;
        Some(())
    }

    pub fn grant_shared(&mut self) -> Option<()> {
        if self.command != Command::WantsShared || self.exclusive_granted {
            return None;
        }
        self.reachable(self.client)?;
        self.grant_shared.enrol(self.client);
        self.sharers.enrol(self.client);
        self.command = Command::Idle;
        Some(())
    }

    pub fn grant_exclusive(&mut self) -> Option<()> {
        if self.command != Command::WantsExclusive || self.exclusive_granted || !self.sharers.0.is_empty() {
            return None;
        }
        self.reachable(self.client)?;
        self.grant_exclusive.enrol(self.client);
        self.sharers.enrol(self.client);
        self.exclusive_granted = true;
        self.command = Command::Idle;
        Some(())
    }

    pub fn take_shared(&mut self, c: usize) -> Option<()> {
        self.grant_shared.strike(c)?;
        self.exclusive.strike(c);
        self.shared.enrol(c);
        Some(())
    }

    pub fn take_exclusive(&mut self, c: usize) -> Option<()> {
        self.grant_exclusive.strike(c)?;
        self.shared.strike(c);
        self.exclusive.enrol(c);
        Some(())
    }
}
