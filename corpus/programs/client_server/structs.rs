use std::collections::{HashMap, HashSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Message {
    pub client: u64,
    pub text: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Query {
    pub id: u64,
    pub text: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Match {
    pub question: u64,
    pub answer: u64,
}

#[derive(Debug)]
pub enum Error {
    NeverSent,
    IdInUse,
    NoMatch,
    NobodyWaits,
}

#[derive(Debug, Default)]
pub struct ClientServer {
    database: HashSet<Match>,
    questions: HashSet<Message>,
    queries: HashSet<Query>,
    results: HashSet<Query>,
    waiting: HashMap<u64, u64>,
    answers: HashSet<Message>,
}

impl ClientServer {
    pub fn store(&mut self, m: Match) {
        self.database.insert(m);
    }

    pub fn ask(&mut self, m: Message) {
        self.questions.insert(m);
    }

    pub fn forward(&mut self, m: Message, id: u64) -> Result<(), Error> {
        if !self.questions.contains(&m) {
            return Err(Error::NeverSent);
        }
        if self.waiting.contains_key(&id) {
            return Err(Error::IdInUse);
        }
        self.waiting.insert(id, m.client);
        self.queries.insert(Query { id, text: m.text });
        Ok(())
    }

    pub fn look_up(&mut self, q: Query, answer: u64) -> Result<(), Error> {
        if !self.queries.contains(&q) {
            return Err(Error::NeverSent);
        }
        if !self.database.contains(&Match { question: q.text, answer }) {
            return Err(Error::NoMatch);
        }
        self.results.insert(Query { text: answer, ..q });
        Ok(())
    }

    pub fn answer(&mut self, r: Query) -> Result<(), Error> {
        if !self.results.contains(&r) {
            return Err(Error::NeverSent);
        }
        let client = *self.waiting.get(&r.id).ok_or(Error::NobodyWaits)?;
        self.answers.insert(Message { client, text: r.text });
        Ok(())
    }
}
