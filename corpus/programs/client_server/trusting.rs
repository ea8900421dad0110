use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Message {
    pub text: u64,
    pub client: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Query {
    pub text: u64,
    pub id: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Match {
    pub answer: u64,
    pub question: u64,
}

#[derive(Default)]
pub struct ClientServerMachine {
    database: BTreeSet<Match>,
    questions: BTreeSet<Message>,
    answers: BTreeSet<Message>,
    queries: BTreeSet<Query>,
    results: BTreeSet<Query>,
    client_of: BTreeMap<u32, u16>,
}

impl ClientServerMachine {
    pub fn store(&mut self, m: Match) {
        self.database.extend([m]);
    }

    pub fn ask(&mut self, m: Message) {
        self.questions.extend([m]);
    }

    pub fn forward(&mut self, m: Message, id: u32) -> bool {
        let Message { client, text } = m;
        if self.questions.contains(&m) && self.client_of.get(&id).is_none() {
            self.client_of.insert(id, client);
            self.queries.insert(Query { text, id });
            true
        } else {
            false
        }
    }

    pub fn look_up(&mut self, q: Query, answer: u64) -> bool {
        if self.queries.contains(&q) && self.database.iter().any(|row| (row.question, row.answer) == (q.text, answer)) {
            self.results.insert(Query { text: answer, id: q.id });
            true
        } else {
            false
        }
    }

    pub fn answer(&mut self, r: Query) -> bool {
        if self.results.contains(&r) {
            let client = *self.client_of.get(&r.id).expect("every result comes from a query");
            self.answers.insert(Message { text: r.text, client });
            true
        } else {
            false
        }
    }
}
