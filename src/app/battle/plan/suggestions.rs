//! The best deeds that the selected hero could try, found in the background. The referee says what
//! is possible, the AI's adviser what it is worth, and the resolver what would come of it.

use std::sync::Arc;

use super::{DeedDraft, DeedPreview, Selection, preview::Seer, proposal::Planner};
use crate::{
    ai::{self, Adviser},
    app::ui::job::Job,
    battle::{Deed, Reach, Subject},
    board::{Hex, distance},
    content::{Intent, On, UnitId},
    projection::Picture,
    sim::Progress,
};

/// Of each intent, the nearest subjects. They bound the work in a huge fight.
const SUBJECTS_WEIGHED: usize = 9;
const STANDS_WEIGHED: usize = 7;
/// Of each kind, the best deeds that are played out before it is given up.
const TRIES: usize = 4;
/// In the HP of an average foe. A deed that is worth less would only distract.
const LEAST_WORTH: f64 = 0.2;

/// Each kind has a card and a key of its own, so that a key never changes its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeedKind {
    OnFoe,
    WithSurroundings,
    ForOwnSide,
}

impl DeedKind {
    pub const ALL: [Self; 3] = [Self::OnFoe, Self::WithSurroundings, Self::ForOwnSide];

    fn of(intent: &Intent) -> Self {
        match intent.on {
            On::Foe => Self::OnFoe,
            On::Hex | On::Terrain(_) => Self::WithSurroundings,
            On::Ally | On::Own | On::Gear => Self::ForOwnSide,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Suggestion {
    pub kind: DeedKind,
    pub preview: DeedPreview,
}

#[derive(Default)]
pub struct Suggestions {
    /// The session's revision and the hero that they are for.
    asked: Option<(u64, UnitId)>,
    job: Option<Job<(Vec<Suggestion>, Adviser)>>,
    /// `None` while the job has it.
    adviser: Option<Adviser>,
    found: Vec<Suggestion>,
}

impl Suggestions {
    /// At most one of each kind, in the order of the kinds.
    pub fn found(&self) -> &[Suggestion] {
        &self.found
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// `reach` is that of the selected unit, while it takes orders.
    pub(super) fn refresh(
        &mut self,
        revision: u64,
        picture: &Arc<Picture>,
        reach: Option<&(UnitId, Arc<Reach>)>,
    ) {
        let view = &picture.view;
        let reach =
            reach.filter(|(id, _)| view.rules().improvise && view.sheet(view.unit(*id)).is_hero());
        let wanted = reach.map(|&(id, _)| (revision, id));
        if std::mem::replace(&mut self.asked, wanted) != wanted {
            self.found.clear();
            self.job = reach.cloned().map(|(id, reach)| {
                let picture = Arc::clone(picture);
                let mut adviser = self.adviser.take().unwrap_or_default();
                Job::start(move |progress| {
                    let view = &picture.view;
                    let selection = &Selection::default();
                    let unit = view.unit(id);
                    let planner =
                        Planner { view, seer: Seer { view }, selection, unit, reach: &reach };
                    (planner.suggestions(&mut adviser, &progress), adviser)
                })
            });
        }
        if let Some((found, adviser)) = self.job.as_mut().and_then(|job| job.poll().take()) {
            self.found = found;
            self.adviser = Some(adviser);
            self.job = None;
        }
        self.job.take_if(|job| job.is_done());
    }
}

impl Planner<'_> {
    fn suggestions(&self, adviser: &mut Adviser, progress: &Progress) -> Vec<Suggestion> {
        let view = self.view;
        let mut ranked = Vec::new();
        for id in view.content().intent_ids().take_while(|_| !progress.is_cancelled()) {
            let intent = &view.content()[id];
            if view.check_known(self.unit, Some(id), intent).is_err() {
                continue;
            }
            for subject in self.subjects_near(intent) {
                let offer = ai::plain_offer(view, self.unit, Some(id), intent, subject, 0);
                let best = self.best_free_stand(offer, intent, adviser);
                ranked.extend(best.map(|(deed, worth)| (DeedKind::of(intent), deed, worth)));
            }
        }
        ranked.retain(|&(.., worth)| worth >= LEAST_WORTH);
        ranked.sort_by(|a, b| b.2.total_cmp(&a.2));
        let best_of = |kind| {
            let deeds = ranked.iter().filter(|entry| entry.0 == kind).take(TRIES);
            let mut safe = deeds.filter(|entry| self.is_safe_to_reach(entry.1));
            let preview = safe.find_map(|entry| {
                let preview = self.previewed(&DeedDraft::new(entry.1, None), adviser)?;
                preview.terms.is_ok().then_some(preview)
            })?;
            Some(Suggestion { kind, preview })
        };
        DeedKind::ALL.into_iter().filter(|_| !progress.is_cancelled()).filter_map(best_of).collect()
    }

    /// What `intent` could be about within a walk. A deed on any hex is tried where somebody stands.
    fn subjects_near(&self, intent: &Intent) -> Vec<Subject> {
        let view = self.view;
        let here = self.unit.hex;
        let range = view.stride(self.unit).saturating_add(view.rules().hexes(intent.reach));
        let mut hexes: Vec<Hex> = match intent.on {
            On::Gear => return view.spare_gear(self.unit).map(Subject::Gear).collect(),
            On::Terrain(_) => view.board().within(here, range).collect(),
            On::Foe | On::Ally | On::Own | On::Hex => {
                view.units().iter().filter(|unit| unit.is_on_board()).map(|unit| unit.hex).collect()
            }
        };
        hexes.retain(|&hex| distance(here, hex) <= range);
        hexes.sort_by_key(|&hex| distance(here, hex));
        let subjects = hexes.into_iter().filter_map(|hex| view.subject_at(self.unit, intent, hex));
        subjects.take(SUBJECTS_WEIGHED).collect()
    }

    /// `offer` from the best hex that costs no die and no harm to get to, with its worth there.
    fn best_free_stand(
        &self,
        offer: Deed,
        intent: &Intent,
        adviser: &mut Adviser,
    ) -> Option<(Deed, f64)> {
        /// What a hex of walking is held to cost, so that a hero moves only for a reason.
        const STEP: f64 = 0.02;
        let view = self.view;
        view.check_possible(offer).ok()?;
        let sides_matter = intent.reach <= 1 && !intent.is_friendly();
        let stands = ai::stands_for_deed(view, self.reach, offer, intent)
            .filter(|(_, route)| route.price == 0 && route.hazards == 0)
            .take(if sides_matter { STANDS_WEIGHED } else { 1 })
            .filter(|(deed, _)| view.quote(*deed, &[]).is_ok());
        let scored = stands.map(|(deed, route)| {
            (deed, adviser.deed_worth(view, deed) - STEP * f64::from(route.speed))
        });
        scored.min_by(|a, b| b.1.total_cmp(&a.1))
    }

    /// Whether the way to `deed` sets nothing off, which the adviser doesn't count.
    fn is_safe_to_reach(&self, deed: Deed) -> bool {
        self.walk_for(deed).is_none_or(|walk| {
            let forecast = walk.preview.forecast;
            forecast.set_off.is_empty() && forecast.of(deed.unit).mean_loss == 0.0
        })
    }
}
