//! Classic effects, as parts that a program can use.

mod kefrens;
mod snow;

pub use kefrens::{Kefrens, KefrensMethod};
pub use snow::Snow;
