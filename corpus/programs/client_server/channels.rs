use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

pub struct Lost;

struct Channel<T>(HashSet<T>);

impl<T: Eq + Hash> Channel<T> {
    fn open() -> Self {
        Channel(HashSet::new())
    }

    fn send(&mut self, message: T) {
        self.0.insert(message);
    }

    fn expect(&self, message: &T) -> Result<(), Lost> {
        if self.0.contains(message) { Ok(()) } else { Err(Lost) }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct Message(pub u64, pub u64);
#[derive(PartialEq, Eq, Hash)]
pub struct Query(pub u64, pub u64);
#[derive(PartialEq, Eq, Hash)]
pub struct Match(pub u64, pub u64);

pub struct ClientServer {
    database: Channel<Match>,
    questions: Channel<Message>,
    queries: Channel<Query>,
    results: Channel<Query>,
    answers: Channel<Message>,
    waiting: HashMap<u64, u64>,
}

impl ClientServer {
    pub fn new() -> Self {
        Self {
            database: Channel::open(),
            questions: Channel::open(),
            queries: Channel::open(),
            results: Channel::open(),
            answers: Channel::open(),
            waiting: HashMap::new(),
        }
    }

    pub fn store(&mut self, m: Match) {
        self.database.send(m)
    }

    pub fn ask(&mut self, m: Message) {
        self.questions.send(m)
    }

    pub fn forward(&mut self, m: Message, id: u64) -> Result<(), Lost> {
        self.questions.expect(&m)?;
        let Entry::Vacant(slot) = self.waiting.entry(id) else { return Err(Lost) };
        slot.insert(m.0);
        self.queries.send(Query(id, m.1));
        Ok(())
    }

    pub fn look_up(&mut self, q: Query, answer: u64) -> Result<(), Lost> {
        self.queries.expect(&q)?;
        self.database.expect(&Match(q.1, answer))?;
        self.results.send(Query(q.0, answer));
        Ok(())
    }

    pub fn answer(&mut self, r: Query) -> Result<(), Lost> {
        self.results.expect(&r)?;
        let &client = self.waiting.get(&r.0).ok_or(Lost)?;
        self.answers.send(Message(client, r.1));
        Ok(())
    }
}
