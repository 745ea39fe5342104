//! What the person at the screen has picked, and what would come of it. All of it is worked out on
//! the picture that they see.

mod call;
mod draft;
mod gist;
mod gm_picks;
mod measure;
mod outlook;
mod preview;
mod proposal;
mod reaction;
mod selection;
mod shared;
mod suggestions;

pub use call::{CallPicks, CallPreview};
pub use draft::{DeedDraft, DeedPreview, Improvising, Terms};
pub use gm_picks::{GmPicks, GmTab};
pub use measure::{Measure, Template};
pub use outlook::Outlook;
pub use preview::{BlindSpot, Preview};
pub use proposal::{Attack, Proposal, Walk};
pub use reaction::ReactionPreview;
pub use selection::{Dialog, OpenTools, Peril, Selection, most_extra};
pub use shared::{Choices, SharedPlans};
pub use suggestions::{DeedKind, Suggestion};
