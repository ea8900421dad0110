use std::collections::HashSet;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Nick(String);

type Nicks = HashSet<Nick>;

#[derive(Default)]
pub struct ChatRoom {
    members: Nicks,
    muted: Nicks,
    banned: Nicks,
    host: Option<Nick>,
}

impl ChatRoom {
    fn as_host(&mut self, by: &Nick) -> Option<&mut Self> {
        (self.host.as_ref()? == by).then_some(self)
    }

    pub fn join(&mut self, name: Nick) -> Option<()> {
        (name.0.len() > 0 && !self.members.contains(&name) && !self.banned.contains(&name)).then(
            || {
                self.host.get_or_insert(name.clone());
                self.members.insert(name);
            },
        )
    }

    pub fn leave(&mut self, name: &Nick) -> Option<()> {
        let gone = self.members.take(name)?;
        self.muted.retain(|n| *n != gone);
        if self.host == Some(gone) {
            self.host = None;
        }
        Some(())
    }

    pub fn mute(&mut self, by: &Nick, name: &Nick) -> Option<()> {
        let room = self.as_host(by).filter(|_| by != name)?;
        room.muted.insert(room.members.get(name)?.clone());
        Some(())
    }

    pub fn ban(&mut self, by: &Nick, name: &Nick) -> Option<()> {
        let room = self.as_host(by)?;
        room.banned.insert(room.muted.take(name)?);
        room.members = &room.members - &room.banned;
        Some(())
    }

    pub fn may_speak(&self, name: &Nick) -> bool {
        self.members.difference(&self.muted).any(|n| n == name)
    }
}
