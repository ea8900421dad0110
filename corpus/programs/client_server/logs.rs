use std::collections::HashMap;

#[derive(Clone, PartialEq)]
pub struct Message { pub client: usize, pub text: usize }
#[derive(Clone, PartialEq)]
pub struct Query { pub id: usize, pub text: usize }
#[derive(Clone, PartialEq)]
pub struct Match { pub question: usize, pub answer: usize }

/// Every channel is an append-only log.
#[derive(Default)]
pub struct ClientServer {
    database: Vec<Match>,
    questions: Vec<Message>,
    queries: Vec<Query>,
    results: Vec<Query>,
    waiting: HashMap<usize, usize>,
    answers: Vec<Message>,
}

impl ClientServer {
    pub fn store(&mut self, m: &Match) {
        self.database.push(m.clone());
    }

    pub fn ask(&mut self, m: &Message) {
        self.questions.push(m.clone());
    }

    pub fn forward(&mut self, m: &Message, id: usize) -> Option<()> {
        if self.waiting.contains_key(&id) || !self.questions.contains(m) {
            return None;
        }
        self.queries.push(Query { id, text: m.text });
        self.waiting.insert(id, m.client);
        Some(())
    }

    pub fn look_up(&mut self, q: &Query, answer: usize) -> Option<()> {
        self.queries.iter().find(|sent| *sent == q)?;
        self.database.iter().find(|row| row.question == q.text && row.answer == answer)?;
        self.results.push(Query { id: q.id, text: answer });
        Some(())
    }

    pub fn answer(&mut self, r: &Query) -> Option<()> {
        let client = self.waiting.get(&r.id).copied()?;
        self.results.contains(r).then(|| self.answers.push(Message { client, text: r.text }))
    }
}
