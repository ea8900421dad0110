//! The stock of one article, part of which may be promised to customers.
#![forbid(unsafe_code)]

mod error;
mod stock;

pub use error::StockError;
pub use stock::{Stock, Units};
