use std::collections::{hash_map::Entry, HashMap, HashSet};

pub enum Denied {
    Name,
    Absent,
    NotHost,
}

#[derive(Default)]
pub struct ChatRoom {
    gagged: HashMap<String, bool>,
    banned: HashSet<String>,
    owner: String,
}

impl ChatRoom {
    pub fn view_members(&self) -> HashSet<String> {
        self.gagged.keys().cloned().collect()
    }

    pub fn view_muted(&self) -> HashSet<String> {
        let mut out = HashSet::new();
        for (name, &gagged) in &self.gagged {
            if gagged {
                out.insert(name.clone());
            }
        }
        out
    }

    pub fn view_host(&self) -> Option<&str> {
        Some(self.owner.as_str()).filter(|h| !h.is_empty())
    }

    pub fn join(&mut self, name: String) -> Result<(), Denied> {
        if name.is_empty() || self.banned.contains(&name) {
            return Err(Denied::Name);
        }
        let Entry::Vacant(seat) = self.gagged.entry(name.clone()) else {
            return Err(Denied::Name);
        };
        seat.insert(false);
        if self.owner.is_empty() {
            self.owner = name;
        }
        Ok(())
    }

    pub fn leave(&mut self, name: String) -> Result<(), Denied> {
        self.gagged.remove(&name).ok_or(Denied::Absent)?;
        if self.owner == name {
            self.owner.clear();
        }
        Ok(())
    }

    pub fn mute(&mut self, by: String, name: String) -> Result<(), Denied> {
        if self.view_host() != Some(&by) || by == name {
            return Err(Denied::NotHost);
        }
        *self.gagged.get_mut(&name).ok_or(Denied::Absent)? = true;
        Ok(())
    }

    pub fn ban(&mut self, by: String, name: String) -> Result<(), Denied> {
        if self.view_host() != Some(&by) {
            return Err(Denied::NotHost);
        }
        match self.gagged.entry(name) {
            Entry::Occupied(seat) if *seat.get() => {
                self.banned.insert(seat.remove_entry().0);
                Ok(())
            }
            _ => Err(Denied::Absent),
        }
    }

    pub fn may_speak(&self, name: String) -> bool {
        matches!(self.gagged.get(&name), Some(false))
    }
}
