//! All that follows from the selection. It is worked out again only when something has changed, as
//! forecasts are dear.

use bevy::prelude::Resource;

use super::{
    CallPreview, DeedPreview, GmTab, Proposal, ReactionPreview, Scene, Selection, counsel::Counsel,
    draft, preview::Seer, proposal::Planner,
};
use crate::{
    ai::Adviser,
    battle::{Audience, Deed, Quote, Reach, Refusal},
    board::Hex,
    content::UnitId,
};

/// All that an outlook depends on but the pointer.
#[derive(PartialEq)]
struct Premises {
    revision: u64,
    /// Without words that change no odds, so that typing them starts no forecast.
    picks: Selection,
    /// All that the words of a called check's goal decide.
    called: Option<Result<Quote, Refusal>>,
}

impl Premises {
    fn of(scene: &Scene<'_>, selection: &Selection) -> Self {
        let mut picks =
            Selection { hovered: None, cursor: None, previewed: None, ..selection.clone() };
        picks.gm.call.goal.clear();
        let draft = picks.improvising.as_mut().and_then(|open| open.draft.as_mut());
        if let Some(draft) = draft.filter(|draft| draft.ruling.is_none()) {
            draft.words.clear();
        }
        let gm = &selection.gm;
        let roller = gm.unit.filter(|_| scene.takes_orders() && gm.tab == Some(GmTab::Unit));
        let called = roller.map(|unit| gm.call.quote(&scene.view, unit));
        Self { revision: scene.session.revision(), picks, called }
    }
}

#[derive(Resource, Default)]
pub struct Outlook {
    /// `None` while the battle waits for nobody at the screen.
    known_for: Option<Premises>,
    hovered: Option<Hex>,
    adviser: Adviser,
    pub counsel: Counsel,
    pub reach: Option<Reach>,
    pub proposal: Proposal,
    /// The units that the chosen action, or else any attack, could be used on this turn.
    pub targets: Vec<UnitId>,
    /// Likewise the props that have HP.
    pub props: Vec<Hex>,
    /// Where a chosen charge or teleport reaches from where its user stands.
    pub range: Vec<Hex>,
    /// The members of the party that could still attack.
    pub can_attack: Vec<UnitId>,
    /// What could be tried on the hex of the Improvise panel, each with what stands in its way.
    pub deeds: Vec<(Deed, Option<Refusal>)>,
    /// The deed that is being drafted, or that may be pushed.
    pub deed: Option<DeedPreview>,
    pub reaction: Option<ReactionPreview>,
    /// The check that is set up at the GM's desk.
    pub call: Option<Result<CallPreview, Refusal>>,
}

impl Outlook {
    pub fn refresh(&mut self, scene: &Scene<'_>, selection: &Selection) {
        let (view, revision) = (&scene.view, scene.session.revision());
        let (awaits_person, takes_orders) = (scene.awaits_person(), scene.takes_orders());
        self.counsel.refresh(scene.session, selection.questions, takes_orders, scene.settings.foes);
        let now = awaits_person.then(|| Premises::of(scene, selection));
        let is_calling = now.as_ref().is_some_and(|now| now.called.is_some());
        let known = std::mem::replace(&mut self.known_for, now);
        let has_new_picks = known != self.known_for || !awaits_person;
        if std::mem::replace(&mut self.hovered, selection.hovered) == selection.hovered
            && !has_new_picks
        {
            return;
        }
        if !awaits_person || known.is_none_or(|known| known.revision != revision) {
            let armed = view
                .units()
                .iter()
                .filter(|unit| takes_orders && self.adviser.has_attack_left(view, unit));
            self.can_attack = armed.map(|unit| unit.id).collect();
        }
        let actor = selection
            .unit
            .map(|id| view.unit(id))
            .filter(|unit| takes_orders && unit.can_act() && !selection.holds_tool());
        if has_new_picks {
            // On a GM's screen too, a path takes no notice of whom the walker can't see.
            self.reach = actor.map(|unit| view.view(Audience::Team(view.team(unit))).reach(unit));
        }
        let seer = Seer { view, audience: scene.playback.audience() };
        let planner = actor.zip(self.reach.as_ref()).map(|(unit, reach)| Planner {
            view,
            seer,
            selection,
            unit,
            reach,
        });
        if has_new_picks {
            let planner = planner.as_ref();
            self.deeds = planner.map(|it| it.deeds(&mut self.adviser)).unwrap_or_default();
            self.targets = planner.map(Planner::targets).unwrap_or_default();
            self.props = planner.map(Planner::props).unwrap_or_default();
            self.range = planner.map(Planner::range).unwrap_or_default();
            let asked = Some(seer).filter(|_| awaits_person);
            self.deed = planner
                .and_then(|planner| planner.drafted(&mut self.adviser))
                .or_else(|| draft::to_push(asked?, selection));
            self.reaction = asked.and_then(|seer| ReactionPreview::of(seer, selection));
            let roller = selection.gm.unit.filter(|_| is_calling);
            self.call = roller.map(|unit| selection.gm.call.preview(seer, unit));
        }
        self.proposal = selection.hovered.map_or(Proposal::Nothing, |hex| {
            let order = planner.and_then(|planner| planner.order_at(hex, &mut self.adviser));
            order.unwrap_or_else(|| match view.unit_at(hex) {
                Some(unit)
                    if selection.unit.is_some_and(|id| view.unit(id).party == unit.party) =>
                {
                    Proposal::Select(unit.id)
                }
                Some(unit) => Proposal::Inspect(unit.id),
                None => Proposal::Nothing,
            })
        });
    }
}
