//! What the person at the screen has picked, pointed at or opened.

use std::collections::BTreeMap;

use bevy::prelude::Resource;

use super::{DeedDraft, GmPicks, Improvising, Measure, Preview, Walk};
use crate::{
    ai,
    app::battle::session::counsel::Questions,
    battle::{Battle, Command, Deed, Helpers, Subject, Unit},
    board::Hex,
    content::{ActionId, Cost, Flux, FluxPool, PartyId, UnitId},
    dice::Verdict,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    EndTurn,
    Menu,
    Rules,
    Lab,
    Keys,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct OpenTools {
    hint: bool,
    why: bool,
    improvising: bool,
    /// The ruler or the GM's desk.
    on_board: bool,
}

/// An order that waits to be confirmed, since its unit could go down on the way.
#[derive(Clone, Debug, PartialEq)]
pub struct Peril {
    pub walk: Option<Walk>,
    pub then: Vec<Command>,
    /// Of the walk, or of all of a charge.
    pub way: Preview,
    /// The session's, when it was given.
    pub revision: u64,
}

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub unit: Option<UnitId>,
    /// With none, pointing at a foe offers the best attack on it.
    pub action: Option<ActionId>,
    /// The dice picked by hand for that action.
    pub payment: Option<FluxPool>,
    /// How many dice it is paid above its cost.
    pub extra: u32,
    /// The dice picked by hand for the reaction that is offered.
    pub reaction_dice: Option<FluxPool>,
    /// The die picked by hand to give up for Speed.
    pub spare: Option<Flux>,
    pub improvising: Option<Improvising>,
    /// The allies picked to join a roll.
    pub helpers: Vec<UnitId>,
    /// The outcome of a deed that is drawn on the board, if not a plain success.
    pub previewed: Option<Verdict>,
    /// The deed whose card is pointed at.
    pub eyed: Option<Deed>,
    pub hovered: Option<Hex>,
    /// The unit whose reach and sight are on the board.
    pub inspected: Option<UnitId>,
    /// The dice picked by hand to store.
    pub kept: BTreeMap<UnitId, FluxPool>,
    /// The Affinity dice picked by hand for the hero who is about to focus.
    pub affinity: Option<FluxPool>,
    pub dialog: Option<Dialog>,
    pub peril: Option<Box<Peril>>,
    pub result_dismissed: bool,
    pub is_log_open: bool,
    pub whole_log: bool,
    /// The open card has been sent to the other side of the board.
    pub is_card_moved: bool,
    /// The round in which the animations were skipped, until there is something to choose again.
    pub skipping: Option<u32>,
    pub questions: Questions,
    pub save_name: String,
    pub search: String,
    pub gm: GmPicks,
    pub measure: Option<Measure>,
    /// The hex that the arrow keys have come to. It stands in for the pointer until that moves.
    pub cursor: Option<Hex>,
    /// A click that waits for its forecast, since what is done must be what is shown.
    pub click: Option<Hex>,
}

/// The most extra dice that `action` takes and `unit` can spare.
pub fn most_extra(battle: &Battle, unit: &Unit, action: ActionId) -> u32 {
    let spare = unit.flux.total().saturating_sub(battle.price(unit, action).0.total());
    battle.most_extra_dice(unit, action).min(spare)
}

impl Selection {
    pub fn select(&mut self, unit: UnitId) {
        self.unit = Some(unit);
        self.spare = None;
        self.inspected = None;
        self.choose(None);
    }

    pub fn choose(&mut self, action: Option<ActionId>) {
        self.action = action;
        self.payment = None;
        self.extra = 0;
        self.improvising = None;
        self.helpers.clear();
    }

    /// For when somebody else looks, in whose picture the same ids mean other units.
    pub fn forget_units(&mut self) {
        let Self { dialog, result_dismissed, is_log_open, whole_log, questions, measure, .. } =
            *self;
        *self = Self {
            dialog,
            result_dismissed,
            is_log_open,
            whole_log,
            questions,
            measure,
            ..Self::default()
        };
    }

    /// Opens the Improvise panel on `hex`.
    pub fn improvise(&mut self, hex: Hex) {
        self.choose(None);
        self.improvising = Some(Improvising { hex, draft: None });
        self.inspected = None;
    }

    /// Opens it on `hex` with a deed picked.
    pub fn draft_deed(&mut self, hex: Hex, draft: DeedDraft) {
        self.improvise(hex);
        self.improvising = Some(Improvising { hex, draft: Some(draft) });
    }

    pub fn draft(&self) -> Option<&DeedDraft> {
        self.improvising.as_ref()?.draft.as_ref()
    }

    pub fn open_tools(&self) -> OpenTools {
        OpenTools {
            hint: self.questions.hint.is_some(),
            why: self.questions.why.is_some(),
            improvising: self.improvising.is_some(),
            on_board: self.holds_tool(),
        }
    }

    /// The tools share one card, so one that has been opened since `before` puts the others away.
    /// Only a deed waits under the ruler or the GM's desk, as its terms may depend on them.
    pub fn make_way_for_new_tool(&mut self, before: OpenTools) {
        let now = self.open_tools();
        let opens_hint = now.hint && !before.hint;
        let opens_why = now.why && !before.why;
        let opens_deed = now.improvising && !before.improvising;
        let opens_other = opens_deed || (now.on_board && !before.on_board);
        self.questions.hint.take_if(|_| opens_why || opens_other);
        self.questions.why.take_if(|_| opens_hint || opens_other);
        self.improvising.take_if(|_| opens_hint || opens_why);
        if opens_hint || opens_why || opens_deed {
            self.measure = None;
            self.gm.tab = None;
        }
    }

    /// The picked allies who can still help with `deed`, each with their least useful die.
    pub fn helpers_for(&self, battle: &Battle, deed: Deed) -> Helpers {
        let able = self
            .helpers
            .iter()
            .map(|&id| battle.unit(id))
            .filter(|ally| battle.can_help(deed, ally));
        let one_die = Cost { typed: FluxPool::EMPTY, any: 1 };
        able.filter_map(|ally| {
            Some((ally.id, ai::payment(battle, ally, one_die, FluxPool::EMPTY).dice().next()?))
        })
        .collect()
    }

    /// Whether a click on the board is for something else than giving orders.
    pub fn holds_tool(&self) -> bool {
        self.measure.is_some() || self.gm.tab.is_some() || self.gm.is_pinging
    }

    pub fn is_paused(&self) -> bool {
        self.dialog.is_some_and(|dialog| dialog != Dialog::EndTurn)
    }

    /// Drops the picks that a change to the battle has made stale.
    pub fn tidy(&mut self, battle: &Battle, party: Option<PartyId>) {
        let members = party
            .into_iter()
            .flat_map(|party| battle.members(party))
            .filter(|unit| unit.is_on_board());
        let selected = self.unit.and_then(|id| members.clone().find(|unit| unit.id == id));
        let selected = selected.filter(|unit| unit.is_up() || !members.clone().any(Unit::is_up));
        if selected.is_none() {
            self.choose(None);
            // In a hot seat, whoever a reaction has interrupted is picked again.
            let rank = |unit: &&Unit| (!unit.is_up(), Some(unit.id) != battle.last_actor());
            self.unit = members.min_by_key(rank).map(|unit| unit.id);
        }
        let flux = selected.map_or(FluxPool::EMPTY, |unit| unit.flux);
        if selected
            .zip(self.action)
            .is_some_and(|(unit, action)| battle.check_usable(unit, action).is_err())
        {
            self.choose(None);
        }
        let is_gone =
            |id: UnitId| battle.units().get(id.index()).is_none_or(|unit| !unit.is_on_board());
        self.improvising.take_if(|open| {
            let has_lost_target = open.draft.as_ref().is_some_and(
                |draft| matches!(draft.deed.subject, Subject::Unit(id) if is_gone(id)),
            );
            has_lost_target || !selected.is_some_and(Unit::can_act)
        });
        if let Some(DeedDraft { deed, .. }) =
            self.improvising.as_mut().and_then(|open| open.draft.as_mut())
        {
            deed.dice = deed.dice.shared_with(flux);
            // An enemy weaves types that it has no dice for.
            if battle.sheet(battle.unit(deed.unit)).is_hero() {
                deed.types = deed.types.shared_with(deed.dice);
            }
        }
        let chosen = selected.zip(self.action);
        self.set_extra(self.extra.min(chosen.map_or(0, |(unit, id)| most_extra(battle, unit, id))));
        self.payment.take_if(|dice| !flux.holds(*dice));
        self.reaction_dice.take_if(|_| battle.reaction_offer().is_none());
        self.spare.take_if(|die| flux.count(*die) == 0);
        self.inspected.take_if(|id| is_gone(*id));
        // Going back in time can unmake a summoned unit.
        let acting = |id: UnitId| battle.units().get(id.index()).filter(|unit| unit.can_act());
        self.kept.retain(|&id, dice| acting(id).is_some_and(|hero| hero.flux.holds(*dice)));
        self.helpers.retain(|&id| acting(id).is_some());
        self.gm.unit.take_if(|id| id.index() >= battle.units().len());
        self.gm.dragged.take_if(|(id, _)| is_gone(*id));
        self.gm.call.tidy(battle, self.gm.unit);
        self.result_dismissed &= battle.outcome().is_some();
    }

    pub fn set_extra(&mut self, extra: u32) {
        self.payment.take_if(|_| extra != self.extra);
        self.extra = extra;
    }

    /// What `action` costs `unit`, with the extra dice that are picked for it.
    fn cost_of(&self, battle: &Battle, unit: &Unit, action: ActionId) -> Cost {
        let cost = battle.price(unit, action).0;
        let extra = if self.action == Some(action) { self.extra } else { 0 };
        Cost { any: cost.any + extra, ..cost }
    }

    /// The dice that `unit` would pay for `action`.
    pub fn dice_for(&self, battle: &Battle, unit: &Unit, action: ActionId) -> FluxPool {
        let by_hand = self.payment.filter(|_| self.action == Some(action));
        by_hand.unwrap_or_else(|| {
            ai::payment(battle, unit, self.cost_of(battle, unit, action), FluxPool::EMPTY)
        })
    }

    /// The `count` dice that `unit` would give up for Speed, leaving `reserved` if it can.
    pub fn dice_for_speed(
        &self,
        battle: &Battle,
        unit: &Unit,
        count: u32,
        reserved: FluxPool,
    ) -> FluxPool {
        let spare = self.spare.filter(|&die| count > 0 && (unit.flux - reserved).count(die) > 0);
        let typed: FluxPool = spare.into_iter().collect();
        ai::payment(battle, unit, Cost { typed, any: count - typed.total() }, reserved)
    }

    /// Swaps one die of the payment, if it still pays: a picked one for another, or the reverse.
    pub fn swap_payment(
        &mut self,
        battle: &Battle,
        unit: &Unit,
        action: ActionId,
        clicked: Flux,
        is_picked: bool,
    ) {
        let cost = self.cost_of(battle, unit, action);
        let dice = self.dice_for(battle, unit, action);
        // Starting after the clicked type makes repeated clicks go through every choice.
        let others =
            Flux::ALL.into_iter().cycle().skip(clicked as usize + 1).take(Flux::ALL.len() - 1);
        let mut swaps = others
            .map(|other| if is_picked { dice - clicked + other } else { dice - other + clicked });
        self.payment =
            swaps.find(|&swap| cost.is_paid_by(swap) && unit.flux.holds(swap)).or(self.payment);
    }

    pub fn dice_to_keep(&self, battle: &Battle, hero: &Unit) -> FluxPool {
        let by_hand =
            self.kept.get(&hero.id).copied().filter(|dice| dice.total() <= battle.storage(hero));
        by_hand.unwrap_or_else(|| ai::best_store(battle, hero))
    }

    /// Adds a die to what `hero` stores or takes one out. A full store drops another to make room.
    pub fn toggle_kept(&mut self, battle: &Battle, hero: &Unit, clicked: Flux, is_picked: bool) {
        let kept = self.dice_to_keep(battle, hero);
        let kept = match kept.dice().find(|&other| other != clicked) {
            _ if is_picked => kept - clicked,
            _ if kept.total() < battle.storage(hero) => kept + clicked,
            Some(other) => kept - other + clicked,
            None => kept,
        };
        self.kept.insert(hero.id, kept);
    }

    pub fn end_turn(&self, battle: &Battle) -> Command {
        let heroes = battle.units().iter().filter(|unit| unit.can_act() && !unit.flux.is_empty());
        Command::EndTurn {
            stored: heroes.map(|hero| (hero.id, self.dice_to_keep(battle, hero))).collect(),
        }
    }
}
