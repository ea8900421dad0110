use std::fmt;

#[derive(Debug, PartialEq, Eq)]
pub enum StockError {
    Full,
    Short,
}

impl fmt::Display for StockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "there is no room",
            Self::Short => "there are too few units",
        })
    }
}

impl std::error::Error for StockError {}
