use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Voiced,
    Muted,
    Banned,
}

#[derive(Default)]
pub struct ChatRoom {
    people: BTreeMap<String, Status>,
    host: Option<String>,
}

impl ChatRoom {
    fn those(&self, keep: impl Fn(Status) -> bool) -> BTreeSet<String> {
        self.people
            .iter()
            .filter(|(_, s)| keep(**s))
            .map(|(n, _)| n.clone())
            .collect()
    }

    pub fn view_members(&self) -> BTreeSet<String> {
        self.those(|s| s != Status::Banned)
    }

    pub fn view_muted(&self) -> BTreeSet<String> {
        self.those(|s| s == Status::Muted)
    }

    pub fn view_banned(&self) -> BTreeSet<String> {
        self.those(|s| s == Status::Banned)
    }

    pub fn join(&mut self, name: String) -> Option<()> {
        if name.is_empty() || self.people.contains_key(&name) {
            return None;
        }
        self.people.insert(name.clone(), Status::Voiced);
        self.host.get_or_insert(name);
        Some(())
    }

    pub fn leave(&mut self, name: String) -> Option<()> {
        self.people.get(&name).filter(|s| **s != Status::Banned)?;
        self.people.remove(&name);
        self.host = self.host.take().filter(|h| *h != name);
        Some(())
    }

    pub fn mute(&mut self, by: String, name: String) -> Option<()> {
        self.host.as_ref().filter(|h| **h == by && by != name)?;
        *self
            .people
            .get_mut(&name)
            .filter(|s| **s != Status::Banned)? = Status::Muted;
        Some(())
    }

    pub fn ban(&mut self, by: String, name: String) -> Option<()> {
        self.host.as_ref().filter(|h| **h == by)?;
        *self
            .people
            .get_mut(&name)
            .filter(|s| **s == Status::Muted)? = Status::Banned;
        Some(())
    }

    pub fn may_speak(&self, name: String) -> bool {
        self.people.get(&name) == Some(&Status::Voiced)
    }
}
