pub enum Outcome {
    Playing,
    Held,
    Broken,
}

#[derive(Default)]
pub struct TennisGame {
    points: [u32; 2],
    winner: Option<usize>,
}

impl TennisGame {
    pub fn view_server(&self) -> u32 {
        self.points[0]
    }

    pub fn view_receiver(&self) -> u32 {
        self.points[1]
    }

    pub fn view_outcome(&self) -> Outcome {
        match self.winner {
            None => Outcome::Playing,
            Some(0) => Outcome::Held,
            Some(_) => Outcome::Broken,
        }
    }

    fn point(&mut self, p: usize) -> Option<Outcome> {
        if self.winner.is_some() {
            return None;
        }
        match (self.points[p], self.points[1 - p]) {
            (_, 4) => self.points[1 - p] = 3,
            (4, _) | (3, 0..=2) => self.winner = Some(p),
            _ => self.points[p] += 1,
        }
        Some(self.view_outcome())
    }

    pub fn server_scores(&mut self) -> Option<Outcome> {
        self.point(0)
    }

    pub fn receiver_scores(&mut self) -> Option<Outcome> {
        self.point(1)
    }

    pub fn next_game(&mut self) -> Option<()> {
        self.winner.take()?;
        self.points = [0, 0];
        Some(())
    }
}
