//! The rulebook as tests, a file for each of its sections, with every roll scripted.

mod acting;
mod areas;
mod board;
mod checks;
mod enemies;
mod flux;
mod fluxmancing;
mod heroes;
mod intents;
mod previews;
mod properties;
mod referee;
mod statuses;

mod systems;
mod turn_order;
