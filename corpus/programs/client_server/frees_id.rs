use std::collections::{HashMap, HashSet};

type Message = (u64, u64);
type Query = (u64, u64);

#[derive(Default)]
pub struct ClientServer {
    database: HashSet<(u64, u64)>,
    questions: HashSet<Message>,
    queries: HashSet<Query>,
    results: HashSet<Query>,
    waiting: HashMap<u64, u64>,
    answers: HashSet<Message>,
}

impl ClientServer {
    pub fn store(&mut self, m: (u64, u64)) {
        self.database.insert(m);
    }

    pub fn ask(&mut self, m: Message) {
        self.questions.insert(m);
    }

    pub fn forward(&mut self, m: Message, id: u64) -> Option<()> {
        let &(client, text) = self.questions.get(&m)?;
        if self.waiting.contains_key(&id) {
            return None;
        }
        self.waiting.insert(id, client);
        self.queries.insert((id, text));
        Some(())
    }

    pub fn look_up(&mut self, q: Query, answer: u64) -> Option<()> {
        let &(id, text) = self.queries.get(&q)?;
        self.database.get(&(text, answer))?;
        self.results.insert((id, answer));
        Some(())
    }

    pub fn answer(&mut self, r: Query) -> Option<()> {
        let &(id, text) = self.results.get(&r)?;
        let client = self.waiting.remove(&id)?;
        self.answers.insert((client, text));
        Some(())
    }
}
