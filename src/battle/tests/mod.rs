//! The rulebook as tests, a file for each of its sections, with every roll scripted.

mod acting;
mod areas;
mod board;
mod called;
mod checks;
mod enemies;
mod field;
mod flux;
mod fluxmancing;
mod heroes;
mod homebrew_actions;
mod homebrew_statuses;
mod intents;
mod previews;
mod properties;
mod reactions;
mod referee;
mod routes;
mod stalemates;
mod statuses;
mod systems;
mod triggers;
mod turn_order;
