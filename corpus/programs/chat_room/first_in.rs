use std::collections::HashSet;

#[derive(Default)]
pub struct ChatRoom {
    members: HashSet<String>,
    muted: HashSet<String>,
    banned: HashSet<String>,
    host: Option<String>,
}

impl ChatRoom {
    fn evict(&mut self, name: &String) {
        for set in [&mut self.members, &mut self.muted] {
            set.remove(name);
        }
        if self.host.as_ref() == Some(name) {
            self.host = None;
        }
    }

    pub fn join(&mut self, name: String) -> Result<(), ()> {
        if name.is_empty() || self.members.contains(&name) || self.banned.contains(&name) {
            return Err(());
        }
        if self.members.is_empty() {
            self.host = Some(name.clone());
        }
        self.members.insert(name);
        Ok(())
    }

    pub fn leave(&mut self, name: String) -> Result<(), ()> {
        self.members.get(&name).ok_or(())?;
        self.evict(&name);
        Ok(())
    }

    pub fn mute(&mut self, by: String, name: String) -> Result<(), ()> {
        if name == by || self.host != Some(by) || !self.members.contains(&name) {
            return Err(());
        }
        self.muted.insert(name);
        Ok(())
    }

    pub fn ban(&mut self, by: String, name: String) -> Result<(), ()> {
        if self.host != Some(by) || !self.muted.contains(&name) {
            return Err(());
        }
        self.evict(&name);
        self.banned.insert(name);
        Ok(())
    }

    pub fn may_speak(&self, name: String) -> bool {
        self.members.contains(&name) && !self.muted.contains(&name)
    }
}
