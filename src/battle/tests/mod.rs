//! The rulebook as tests, a file for each of its sections, with every roll scripted.

mod acting;
mod areas;
mod board;
mod enemies;
mod flux;
mod heroes;
mod properties;
mod statuses;
mod suspending;
mod turn_order;
