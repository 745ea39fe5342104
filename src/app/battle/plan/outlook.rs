//! All that follows from the selection. Forecasts are dear, so they are made in the background, and
//! only when something has changed.

use std::{ops::Deref, sync::Arc};

use bevy::prelude::Resource;

use super::{
    Attack, CallPreview, DeedPreview, GmPicks, GmTab, Proposal, ReactionPreview, Selection, Walk,
    draft, preview::Seer, proposal::Planner, suggestions::Suggestions,
};
use crate::{
    ai::Adviser,
    app::{
        battle::session::{Lookout, Session, counsel::Counsel},
        scene::Scene,
        ui::job::Job,
    },
    battle::{Battle, Command, Quote, Reach, Refusal, View},
    board::Hex,
    content::{Setup, UnitId},
};

/// All that the options depend on.
#[derive(Clone, PartialEq)]
struct Premises {
    revision: u64,
    /// Without words that change no odds, so that typing them starts no forecast.
    picks: Selection,
    /// All that the words of a called check's goal decide.
    called: Option<Result<Quote, Refusal>>,
    /// The unit whose reach is known.
    walker: Option<UnitId>,
}

impl Premises {
    fn of(
        session: &Session,
        battle: &Battle,
        selection: &Selection,
        walker: Option<UnitId>,
    ) -> Self {
        let mut picks = Selection {
            hovered: None,
            cursor: None,
            click: None,
            previewed: None,
            eyed: None,
            ..selection.clone()
        };
        picks.gm = GmPicks { unit: picks.gm.unit, call: picks.gm.call, ..GmPicks::default() };
        picks.gm.call.goal.clear();
        let draft = picks.improvising.as_mut().and_then(|open| open.draft.as_mut());
        if let Some(draft) = draft.filter(|draft| draft.ruling.is_none()) {
            draft.words.clear();
        }
        let gm = &selection.gm;
        let is_calling = gm.tab == Some(GmTab::Check) && gm.checked.is_none();
        let roller = gm.unit.filter(|_| session.takes_orders() && is_calling);
        let called = roller.map(|unit| gm.call.quote(battle, unit));
        Self { revision: session.revision(), picks, called, walker }
    }
}

/// What the selection opens up, wherever the pointer is.
#[derive(Default)]
pub struct Options {
    /// The units that the chosen action, or else any attack, could be used on this turn.
    pub targets: Vec<UnitId>,
    /// Likewise the props that have HP.
    pub props: Vec<Hex>,
    /// Where a chosen charge or teleport reaches from where its user stands.
    pub range: Vec<Hex>,
    /// What could be tried on the hex of the Improvise panel.
    pub deeds: Vec<DeedPreview>,
    /// The deed that is being drafted, that may be pushed, or whose card is pointed at.
    pub deed: Option<DeedPreview>,
    pub reaction: Option<ReactionPreview>,
    /// The check that is set up at the GM's desk.
    pub call: Option<Result<CallPreview, Refusal>>,
}

/// What a job is asked: the premises, and the hex under the pointer.
type Asked = (Premises, Option<Hex>);

struct Findings {
    /// `None` if only the pointer had moved.
    options: Option<Options>,
    proposal: Option<Proposal>,
    /// With the setup that its caches hold for.
    adviser: (Adviser, Arc<Setup>),
}

#[derive(Resource, Default)]
pub struct Outlook {
    /// What `options` and `proposal` are the answer to.
    answered: Option<Asked>,
    /// What was asked in the latest frame.
    wanted: Option<Asked>,
    /// One at a time, since a forecast can't be stopped.
    working: Option<(Asked, Job<Findings>)>,
    /// `None` while a job has it.
    adviser: Option<(Adviser, Arc<Setup>)>,
    options: Options,
    pub proposal: Proposal,
    pub counsel: Counsel,
    pub lookout: Lookout,
    pub suggestions: Suggestions,
    /// Where the selected unit can go.
    pub reach: Option<(UnitId, Arc<Reach>)>,
    pub inspected_reach: Option<Reach>,
    /// The members of the party that could still attack, and the revision at which that was found.
    pub can_attack: Vec<UnitId>,
    pub can_attack_at: Option<u64>,
}

impl Deref for Outlook {
    type Target = Options;

    fn deref(&self) -> &Options {
        &self.options
    }
}

impl Outlook {
    /// All that follows from `selection`, found at once.
    pub(super) fn settled(
        view: &View<'_>,
        selection: &Selection,
        reach: Option<(UnitId, Arc<Reach>)>,
    ) -> Self {
        let found = find(view, selection, reach.clone(), Adviser::default(), Some(false));
        let options = found.options.unwrap_or_default();
        Self { options, proposal: found.proposal.unwrap_or_default(), reach, ..Self::default() }
    }

    pub fn attack(&self) -> Option<&Attack> {
        match &self.proposal {
            Proposal::Attack(attack) => Some(attack),
            _ => None,
        }
    }

    /// Whether what it holds is still for earlier picks, or for another hex.
    pub fn is_working(&self) -> bool {
        self.working.is_some()
    }

    /// Whether its options follow from the picks as they are, wherever the pointer has gone since.
    pub fn is_up_to_date(&self) -> bool {
        self.answered.as_ref().map(|it| &it.0) == self.wanted.as_ref().map(|it| &it.0)
    }

    pub fn refresh(&mut self, session: &Session, scene: &Scene<'_>, selection: &Selection) {
        let view = &scene.view;
        self.counsel.refresh(session, view, selection.questions, scene.settings.foes);
        let reach = self.reach.clone().filter(|reach| Some(reach.0) == selection.unit);
        let premises = || Premises::of(session, view, selection, reach.as_ref().map(|it| it.0));
        let wanted = session.awaits_person().then(|| (premises(), selection.hovered));
        self.wanted.clone_from(&wanted);
        let revision = |asked: &Asked| asked.0.revision;
        // What was found in another state of the battle may name units that aren't in this one.
        self.working.take_if(|(asked, _)| Some(revision(asked)) != wanted.as_ref().map(revision));
        if self.answered.as_ref().map(revision) != wanted.as_ref().map(revision) || wanted.is_none()
        {
            self.answered = None;
            self.options = Options::default();
            self.proposal = pointing(view, selection);
        }
        self.take_findings(view, selection);
        let Some(wanted) =
            wanted.filter(|it| !self.is_working() && self.answered.as_ref() != Some(it))
        else {
            return;
        };
        let has_new_picks = self.answered.as_ref().is_none_or(|answered| answered.0 != wanted.0);
        let is_calling = wanted.0.called.is_some();
        let adviser = self.adviser.take().filter(|(_, setup)| Arc::ptr_eq(setup, view.setup()));
        let adviser = adviser.map(|(adviser, _)| adviser).unwrap_or_default();
        let picture = Arc::clone(scene.playback.picture());
        let picks = selection.clone();
        let work = move |_| {
            find(&picture.view, &picks, reach, adviser, has_new_picks.then_some(is_calling))
        };
        // A route that trails the pointer by a frame isn't noticed, but an empty card would be.
        self.working = Some((wanted, Job::start(work).awaited(has_new_picks)));
        self.take_findings(view, selection);
    }

    /// Finds the deeds for the tray, and puts the one whose card is pointed at on the board.
    pub fn suggest(&mut self, session: &Session, scene: &Scene<'_>, selection: &Selection) {
        let is_selected = |reach: &&(UnitId, _)| Some(reach.0) == selection.unit;
        let reach = self.reach.as_ref().filter(is_selected).filter(|_| session.takes_orders());
        self.suggestions.refresh(session.revision(), scene.playback.picture(), reach);
        if session.takes_orders() && selection.draft().is_none() {
            let suggested = self.suggestions.found().iter().map(|found| &found.preview);
            let mut known = self.options.deeds.iter().chain(suggested);
            self.options.deed = known.find(|known| Some(known.deed) == selection.eyed).cloned();
        }
    }

    /// The order that the board shows: its walk, and what is done on arriving.
    fn order(&self, selection: &Selection) -> (Option<&Walk>, Option<Command>) {
        match (&self.options.deed, &self.proposal) {
            (Some(DeedPreview { deed, walk, helpers, terms, .. }), _) => {
                let attempt = Command::Improvise {
                    deed: *deed,
                    helpers: helpers.clone(),
                    words: String::new(),
                };
                (walk.as_ref(), terms.is_ok().then_some(attempt))
            }
            (None, Proposal::Walk(walk)) if selection.inspected.is_none() => (Some(walk), None),
            (None, Proposal::Attack(attack)) if attack.obstacle.is_none() => {
                (attack.walk.as_ref(), Some(attack.command()))
            }
            (None, Proposal::Routine(routine)) => (routine.walk.as_ref(), Some(routine.command())),
            (None, _) => (None, None),
        }
    }

    pub fn walk(&self, selection: &Selection) -> Option<&Walk> {
        self.order(selection).0
    }

    /// Has the foes' intent follow the order that the board shows.
    pub fn watch_foes(&mut self, session: &Session, scene: &Scene<'_>, selection: &Selection) {
        let (walk, then) = self.order(selection);
        let order: Vec<_> = walk.into_iter().flat_map(Walk::commands).chain(then).collect();
        self.lookout.refresh(session, &scene.view, &order, scene.settings.foes);
        self.lookout.survey(session, selection.questions.danger, selection.unit);
    }

    fn take_findings(&mut self, battle: &Battle, selection: &Selection) {
        let Some((_, job)) = &mut self.working else { return };
        let findings = job.poll().take();
        let ended = self.working.take_if(|(_, job)| findings.is_some() || job.is_done());
        self.answered = ended.map(|(asked, _)| asked).or(self.answered.take());
        if let Some(Findings { options, proposal, adviser }) = findings {
            options.into_iter().for_each(|options| self.options = options);
            self.proposal = proposal.unwrap_or_else(|| pointing(battle, selection));
            self.adviser = Some(adviser);
        }
    }
}

/// What a click does where it would be no order.
fn pointing(battle: &Battle, selection: &Selection) -> Proposal {
    match selection.hovered.and_then(|hex| battle.unit_at(hex)) {
        Some(unit) if selection.unit.is_some_and(|id| battle.unit(id).party == unit.party) => {
            Proposal::Select(unit.id)
        }
        Some(unit) => Proposal::Inspect(unit.id),
        None => Proposal::Nothing,
    }
}

/// The options are found only with `is_calling`, which says whether the GM has a check set up.
fn find(
    view: &View<'_>,
    selection: &Selection,
    reach: Option<(UnitId, Arc<Reach>)>,
    mut adviser: Adviser,
    is_calling: Option<bool>,
) -> Findings {
    let seer = Seer { view };
    let planner = reach.as_ref().map(|(id, reach)| Planner {
        view,
        seer,
        selection,
        unit: view.unit(*id),
        reach,
    });
    let planner = planner.as_ref();
    let options = is_calling.map(|is_calling| Options {
        targets: planner.map(Planner::targets).unwrap_or_default(),
        props: planner.map(Planner::props).unwrap_or_default(),
        range: planner.map(Planner::range).unwrap_or_default(),
        deeds: planner.map(|planner| planner.deeds(&mut adviser)).unwrap_or_default(),
        deed: planner
            .and_then(|planner| planner.drafted(&mut adviser))
            .or_else(|| draft::to_push(seer, selection)),
        reaction: ReactionPreview::of(seer, selection),
        call: selection
            .gm
            .unit
            .filter(|_| is_calling)
            .map(|unit| selection.gm.call.preview(seer, unit)),
    });
    let proposal = planner
        .zip(selection.hovered)
        .and_then(|(planner, hex)| planner.order_at(hex, &mut adviser));
    Findings { options, proposal, adviser: (adviser, Arc::clone(view.setup())) }
}
