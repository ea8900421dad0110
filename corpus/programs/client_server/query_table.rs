//! An id is used once, so the server keeps its queries in a table.
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct ClientServer {
    database: BTreeSet<(u64, u64)>,
    questions: BTreeSet<(u64, u64)>,
    text_of: BTreeMap<u64, u64>,
    waiting: BTreeMap<u64, u64>,
    results: BTreeSet<(u64, u64)>,
    answers: BTreeSet<(u64, u64)>,
}

impl ClientServer {
    pub fn view_queries(&self) -> BTreeSet<(u64, u64)> {
        self.text_of.iter().map(|(id, text)| (*id, *text)).collect()
    }

    pub fn store(&mut self, m: (u64, u64)) {
        self.database.insert(m);
    }

    pub fn ask(&mut self, m: (u64, u64)) {
        self.questions.insert(m);
    }

    pub fn forward(&mut self, m: (u64, u64), id: u64) -> Result<(), &'static str> {
        if !self.questions.contains(&m) || self.waiting.contains_key(&id) {
            return Err("cannot forward");
        }
        self.waiting.insert(id, m.0);
        self.text_of.insert(id, m.1);
        Ok(())
    }

    pub fn look_up(&mut self, q: (u64, u64), answer: u64) -> Result<(), &'static str> {
        if self.text_of.get(&q.0) != Some(&q.1) || !self.database.contains(&(q.1, answer)) {
            return Err("no such row");
        }
        self.results.insert((q.0, answer));
        Ok(())
    }

    pub fn answer(&mut self, r: (u64, u64)) -> Result<(), &'static str> {
        if !self.results.contains(&r) || !self.waiting.contains_key(&r.0) {
            return Err("no such result");
        }
        self.answers.insert((self.waiting[&r.0], r.1));
        Ok(())
    }
}
