#[derive(Default)]
pub struct ChatRoom {
    members: Vec<String>,
    muted: Vec<String>,
    banned: Vec<String>,
    host: Option<String>,
}

fn strike(list: &mut Vec<String>, name: &str) {
    list.retain(|n| n != name);
}

impl ChatRoom {
    pub fn join(&mut self, name: String) -> Result<(), String> {
        if name == "" || self.members.iter().chain(&self.banned).any(|n| *n == name) {
            return Err(format!("{name} cannot join"));
        }
        if self.host.is_none() {
            self.host = Some(name.clone());
        }
        self.members.push(name);
        Ok(())
    }

    pub fn leave(&mut self, name: String) -> Result<(), String> {
        if !self.members.contains(&name) {
            return Err(name);
        }
        strike(&mut self.members, &name);
        strike(&mut self.muted, &name);
        if self.host == Some(name) {
            self.host = None;
        }
        Ok(())
    }

    pub fn mute(&mut self, by: String, name: String) -> Result<(), String> {
        if by == name || self.host != Some(by) || !self.members.contains(&name) {
            return Err(name);
        }
        self.muted.push(name);
        Ok(())
    }

    pub fn ban(&mut self, by: String, name: String) -> Result<(), String> {
        if self.host != Some(by) || !self.muted.contains(&name) {
            return Err(name);
        }
        self.leave(name.clone())?;
        self.banned.push(name);
        Ok(())
    }

    pub fn may_speak(&self, name: String) -> bool {
        self.members.contains(&name) && self.muted.iter().all(|n| *n != name)
    }
}
