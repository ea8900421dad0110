use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Message { pub client: u64, pub text: u64 }
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Query { pub id: u64, pub text: u64 }
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Match { pub question: u64, pub answer: u64 }

#[derive(Default)]
pub struct ClientServer {
    database: BTreeSet<Match>,
    questions: BTreeSet<Message>,
    queries: BTreeSet<Query>,
    results: BTreeSet<Query>,
    waiting: BTreeMap<u64, u64>,
    answers: BTreeSet<Message>,
}

impl ClientServer {
    pub fn store(&mut self, m: Match) {
        self.database.insert(m);
    }

    pub fn ask(&mut self, m: Message) {
        self.questions.insert(m);
    }

    pub fn forward(&mut self, m: Message, id: u64) -> Result<(), ()> {
        if !self.questions.contains(&m) || self.waiting.insert(id, m.client).is_some() {
            return Err(());
        }
        self.queries.insert(Query { id, text: m.text });
        Ok(())
    }

    pub fn look_up(&mut self, q: Query, answer: u64) -> Result<(), ()> {
        let row = Match { question: q.text, answer };
        if !self.queries.contains(&q) || !self.database.contains(&row) {
            return Err(());
        }
        self.results.insert(Query { id: q.id, text: row.answer });
        Ok(())
    }

    pub fn answer(&mut self, r: Query) -> Result<(), ()> {
        let (true, Some(&client)) = (self.results.contains(&r), self.waiting.get(&r.id)) else {
            return Err(());
        };
        self.answers.insert(Message { client, text: r.text });
        Ok(())
    }
}
