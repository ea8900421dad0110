use std::collections::BTreeSet;

#[derive(Default)]
pub struct ChatRoom {
    members: BTreeSet<String>,
    muted: BTreeSet<String>,
    banned: BTreeSet<String>,
    host: Option<String>,
}

impl ChatRoom {
    pub fn join(&mut self, name: String) -> bool {
        !name.is_empty() && !self.banned.contains(&name) && self.members.insert(name.clone()) && {
            self.host.get_or_insert(name);
            true
        }
    }

    pub fn leave(&mut self, name: String) -> bool {
        self.muted.remove(&name);
        let present = self.members.remove(&name);
        if self.host == Some(name) {
            self.host = None;
        }
        present
    }

    pub fn mute(&mut self, by: String, name: String) -> bool {
        by != name
            && self.host == Some(by)
            && self.members.contains(&name)
            && self.muted.insert(name)
    }

    pub fn ban(&mut self, by: String, name: String) -> bool {
        self.host == Some(by)
            && self.muted.remove(&name)
            && self.members.remove(&name)
            && self.banned.insert(name)
    }

    pub fn may_speak(&self, name: String) -> bool {
        self.members.contains(&name) && !self.muted.contains(&name)
    }
}
