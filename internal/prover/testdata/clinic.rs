use std::collections::*;
#[derive(Clone)]
pub struct Visit {
    name: String,
    minutes: u64,
    urgent: bool,
}
#[derive(Default)]
pub struct ClinicMachine {
    line: Vec<Visit>,
    known: HashSet<String>,
    current: Option<String>,
    served: BTreeMap<String, u64>,
}
impl ClinicMachine {
    pub fn new() -> Self {
        Self::default()
    }
    fn waits(&self, name: &String) -> bool {
        self.line.iter().any(|v| &v.name == name)
    }
    pub fn register(&mut self, name: String) -> Result<(), ()> {
        if name.is_empty() || self.known.contains(&name) || self.known.len() >= 4 {
            return Err(());
        }
        self.known.insert(name);
        Ok(())
    }
    pub fn forget(&mut self, name: String) -> Result<(), ()> {
        if !self.known.contains(&name) || self.current.as_ref() == Some(&name) || self.waits(&name) {
            return Err(());
        }
        self.known.remove(&name);
        self.served.remove(&name);
        Ok(())
    }
    pub fn arrive(&mut self, name: String, minutes: u64, urgent: bool) -> Result<(), ()> {
        if !self.known.contains(&name) || !(1..=30).contains(&minutes) || self.line.len() >= 3 || self.waits(&name) {
            return Err(());
        }
        self.line.push(Visit { name, minutes, urgent });
        Ok(())
    }
    pub fn call(&mut self) -> Result<u64, ()> {
        if self.current.is_some() {
            return Err(());
        }
        let v = self.line.pop().ok_or(())?;
        let n = self.served.entry(v.name.clone()).or_insert(0);
        if *n < 3 {
            *n += 1;
        }
        self.current = Some(v.name);
        Ok(v.minutes)
    }
    pub fn done(&mut self) -> Result<(), ()> {
        self.current.take().map(|_| ()).ok_or(())
    }
    pub fn wait(&mut self) -> Result<i64, ()> {
        Ok(self.line.iter().map(|v| v.minutes).sum::<u64>() as i64)
    }
    pub fn any_urgent(&mut self) -> Result<bool, ()> {
        Ok(self.line.iter().any(|v| v.urgent))
    }
}
