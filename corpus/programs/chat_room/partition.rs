use std::collections::BTreeSet;

#[derive(Default)]
pub struct Room {
    voiced: BTreeSet<String>,
    muted: BTreeSet<String>,
    banned: BTreeSet<String>,
    host: Option<String>,
}

impl Room {
    pub fn view_members(&self) -> BTreeSet<String> {
        self.voiced.union(&self.muted).cloned().collect()
    }

    pub fn join(&mut self, name: &str) -> bool {
        if name.is_empty()
            || [&self.voiced, &self.muted, &self.banned]
                .iter()
                .any(|set| set.contains(name))
        {
            return false;
        }
        self.host = self.host.take().or(Some(name.to_string()));
        self.voiced.insert(name.to_string())
    }

    pub fn leave(&mut self, name: &str) -> bool {
        self.host.take_if(|h| h == name);
        self.voiced.remove(name) || self.muted.remove(name)
    }

    pub fn mute(&mut self, by: &str, name: &str) -> bool {
        if !matches!(&self.host,Some(h) if h==by&&h!=name) {
            return false;
        }
        if let Some(member) = self.voiced.take(name) {
            self.muted.insert(member);
        }
        self.muted.contains(name)
    }

    pub fn ban(&mut self, by: &str, name: &str) -> bool {
        matches!(&self.host,Some(h) if h==by)
            && self.muted.take(name).is_some_and(|n| self.banned.insert(n))
    }

    pub fn may_speak(&self, name: &str) -> bool {
        self.voiced.contains(name)
    }
}
