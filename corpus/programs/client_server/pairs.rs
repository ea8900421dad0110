use std::collections::{BTreeMap, BTreeSet};

type Pair = (u32, u32);

#[derive(Default)]
pub struct ClientServer {
    database: BTreeSet<Pair>,
    questions: BTreeSet<Pair>,
    queries: BTreeSet<Pair>,
    results: BTreeSet<Pair>,
    waiting: BTreeMap<u32, u32>,
    answers: BTreeSet<Pair>,
}

impl ClientServer {
    pub fn store(&mut self, row: Pair) {
        self.database.insert(row);
    }

    pub fn ask(&mut self, question: Pair) {
        self.questions.insert(question);
    }

    pub fn forward(&mut self, (client, text): Pair, id: u32) -> bool {
        let ok = self.questions.contains(&(client, text)) && !self.waiting.contains_key(&id);
        if ok {
            self.waiting.insert(id, client);
            self.queries.insert((id, text));
        }
        ok
    }

    pub fn look_up(&mut self, (id, text): Pair, answer: u32) -> bool {
        let ok = self.queries.contains(&(id, text)) && self.database.contains(&(text, answer));
        if ok {
            self.results.insert((id, answer));
        }
        ok
    }

    pub fn answer(&mut self, (id, text): Pair) -> bool {
        match self.waiting.get(&id) {
            Some(&client) if self.results.contains(&(id, text)) => {
                self.answers.insert((client, text));
                true
            }
            _ => false,
        }
    }
}
