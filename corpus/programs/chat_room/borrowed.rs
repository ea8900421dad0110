use std::collections::HashSet;

#[derive(Default)]
pub struct ChatRoom {
    members: HashSet<String>,
    muted: HashSet<String>,
    banned: HashSet<String>,
    host: Option<String>,
}

impl ChatRoom {
    fn hosts(&self, name: &str) -> bool {
        self.host.as_deref() == Some(name)
    }

    pub fn join(&mut self, name: &str) -> bool {
        if name.is_empty() || self.banned.contains(name) || !self.members.insert(name.to_owned()) {
            return false;
        }
        self.host.get_or_insert_with(|| name.to_owned());
        true
    }

    pub fn leave(&mut self, name: &str) -> bool {
        if self.hosts(name) {
            self.host = None;
        }
        self.muted.remove(name);
        self.members.remove(name)
    }

    pub fn mute(&mut self, by: &str, name: &str) -> bool {
        let ok = self.hosts(by) && by != name && self.members.contains(name);
        if ok {
            self.muted.insert(name.into());
        }
        ok
    }

    pub fn ban(&mut self, by: &str, name: &str) -> bool {
        self.hosts(by)
            && self.muted.contains(name)
            && self.leave(name)
            && self.banned.insert(name.into())
    }

    pub fn may_speak(&self, name: &str) -> bool {
        self.members.contains(name) && !self.muted.contains(name)
    }
}
