//! A deed as the player is putting it together, with the referee's answer and the stakes.

use std::borrow::Cow;

use super::{
    Preview, Selection, Walk,
    gist::Gist,
    preview::Seer,
    proposal::{Planner, Routine},
};
use crate::{
    ai::{self, Adviser},
    battle::{
        Amendment, Attempt, Battle, Command, Decision, Decree, Deed, Helpers, Objection, Refusal,
        Subject, Test, View,
    },
    board::Hex,
    content::{Check, Content, Flux, Intent, On, Ruling, Topic},
    dice::Verdict,
    words::{deeds, describe},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Improvising {
    /// What the panel is about.
    pub hex: Hex,
    pub draft: Option<DeedDraft>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DeedDraft {
    pub deed: Deed,
    pub words: String,
    /// The terms of "Something else".
    pub ruling: Option<Ruling>,
    /// The GM's terms, once they differ from the referee's or are final.
    pub amendment: Option<Amendment>,
    /// The GM has allowed it, and it is for the player to accept.
    pub is_allowed: bool,
}

impl DeedDraft {
    pub fn new(deed: Deed, ruling: Option<Ruling>) -> Self {
        Self { deed, words: String::new(), ruling, amendment: None, is_allowed: false }
    }

    /// An enemy improvises on the GM's terms, which start as the referee's would be for a hero.
    pub fn for_anybody(battle: &Battle, mut deed: Deed, ruling: Option<Ruling>) -> Self {
        let sheet = battle.sheet(battle.unit(deed.unit));
        let amendment = match (deed.intent.map(|id| &battle.content()[id]), &ruling) {
            _ if sheet.is_hero() => None,
            (Some(intent), _) if !intent.is_for_anyone => {
                if intent.is_fluxmancing() && deed.types.is_empty() {
                    deed.types = sheet.flux.first().copied().unwrap_or(Flux::Ivris).into();
                }
                let quote = battle.terms(deed, intent);
                Some((quote.price, quote.difficulty.total()))
            }
            (_, ruling) => ruling.as_ref().map(|ruling| (ruling.price, ruling.difficulty)),
        };
        let amendment =
            amendment.map(|(price, difficulty)| Amendment { price, difficulty, situation: 0 });
        Self { amendment, ..Self::new(deed, ruling) }
    }

    /// What tells this deed from another on the same hex: its words, or else what it does.
    fn topic(&self, ruling: &Ruling, content: &Content) -> Topic {
        if self.words.chars().any(char::is_alphanumeric) {
            return Topic::of(&self.words);
        }
        let effects = ruling.success.iter().map(|&effect| describe::effect(content, effect.into()));
        let mut effects: Vec<_> = effects.collect();
        effects.sort();
        Topic::of(&effects.concat())
    }

    /// The commands that set its terms, to go before the deed.
    fn preamble(&self, content: &Content) -> Vec<Command> {
        let ruled = self.ruling.as_ref().map(|ruling| {
            let mut ruling = Ruling { topic: self.topic(ruling, content), ..ruling.clone() };
            // Words alone earn no reward by the tier.
            if !ruling.is_graded && ruling.success.is_empty() {
                ruling.is_graded = true;
                ruling.tier2.clear();
                ruling.tier3.clear();
                ruling.fumble.clone_from(&ruling.setback);
            }
            Command::Rule(ruling)
        });
        let amended = self.amendment.map(|amendment| Command::Decree(Decree::Amend(amendment)));
        ruled.into_iter().chain(amended).collect()
    }

    /// The commands that make `deed` on this draft's terms, from where it is to be done.
    pub fn commands(&self, content: &Content, deed: Deed, helpers: &Helpers) -> Vec<Command> {
        let mut commands = self.preamble(content);
        let helpers = helpers.clone();
        let words = self.words.clone();
        commands.push(Command::Improvise { deed, helpers, words });
        commands
    }
}

/// One outcome of a deed.
#[derive(Clone, Debug)]
pub struct Stakes {
    pub verdict: Verdict,
    pub words: String,
    pub hexes: Vec<Hex>,
}

/// The referee's yes.
#[derive(Clone, Debug)]
pub struct Terms {
    pub sentence: String,
    pub test: Test,
    pub is_final: bool,
    /// What is added to the hero's die, in words.
    pub roll: String,
    /// The hero's own, from every source.
    pub situation: i32,
    /// Of the whole order, the way there included.
    pub preview: Preview,
    /// The chances of its outcomes are known, as they are not against a foe whose numbers are hidden.
    pub is_open: bool,
    pub gist: Gist,
}

#[derive(Clone, Debug)]
pub struct DeedPreview {
    pub deed: Deed,
    pub intent: Intent,
    pub walk: Option<Walk>,
    pub helpers: Helpers,
    pub terms: Result<Terms, Refusal>,
    /// The terms as a GM's starting point, whether or not they are met.
    pub quoted: Amendment,
    /// Worst first.
    pub stakes: Vec<Stakes>,
}

impl DeedPreview {
    /// The outcome that is drawn on the board.
    pub fn shown(&self, selection: &Selection) -> Option<&Stakes> {
        self.stakes
            .iter()
            .find(|stakes| stakes.verdict == selection.previewed.unwrap_or(Verdict::Tier1))
    }
}

fn stakes(view: &Battle, deed: Deed, intent: &Intent, verdict: Verdict) -> Stakes {
    let impacts = view.impacts(deed, intent, verdict);
    let mut stakes = Stakes { verdict, words: deeds::outcome(view, &impacts), hexes: Vec::new() };
    for (_, impact) in impacts {
        let hex_of = |id| impact.payload.thrust.hex_of(view.unit(id));
        stakes
            .hexes
            .extend(impact.ground.iter().copied().chain(impact.units.iter().map(|&id| hex_of(id))));
        stakes.hexes.extend(
            view.ground_changes(&impact.payload.effects, &impact.ground)
                .into_iter()
                .map(|change| change.0),
        );
    }
    stakes.hexes.sort_by_key(|hex| hex.to_array());
    stakes.hexes.dedup();
    stakes
}

/// `foreseen` is the order's preview, or else the referee's refusal.
fn preview(
    view: &View<'_>,
    attempt: &Attempt,
    helpers: Helpers,
    foreseen: Result<Preview, Refusal>,
) -> Option<DeedPreview> {
    let deed = attempt.deed;
    let intent = view.intent_of(attempt.deed)?;
    let mut attempt = attempt.clone();
    attempt.helpers.extend(helpers.iter().map(|helper| helper.0));
    let quote = view.terms(deed, intent);
    let quoted =
        Amendment { price: quote.price, difficulty: quote.difficulty.total(), situation: 0 };
    let terms = foreseen.map(|preview| {
        let is_open = match &quote.test {
            Test::Contest(.., foes) => foes.iter().all(|foe| view.knows_stats(view.unit(foe.0))),
            _ => true,
        };
        Terms {
            sentence: deeds::quote(view, deed, intent, &quote),
            roll: deeds::roll(view, &attempt, intent, &quote),
            situation: view.deed_situation(deed, intent, &quote, view.unit(deed.unit)).total(),
            gist: Gist::of(view, (deed, intent), &preview, is_open),
            preview,
            is_open,
            is_final: quote.is_final,
            test: quote.test,
        }
    });
    let stakes =
        Verdict::ALL.into_iter().map(|verdict| stakes(view, deed, intent, verdict)).collect();
    Some(DeedPreview { deed, intent: intent.clone(), walk: None, helpers, terms, quoted, stakes })
}

/// The deed or called check that has hesitated, as it would be if pushed.
pub(super) fn to_push(seer: Seer<'_>, selection: &Selection) -> Option<DeedPreview> {
    let view = seer.view;
    let open = view.attempt_open().filter(|_| matches!(view.decision(), Decision::Push(_)))?;
    let mut helpers = selection.helpers_for(view, open.deed);
    helpers.retain(|helper| !open.helpers.contains(&helper.0));
    let foreseen = seer.order(open.deed.unit, None, &[Command::Push { helpers: helpers.clone() }]);
    preview(view, open, helpers, Ok(foreseen))
}

impl Planner<'_> {
    /// Every deed that is about something on the panel's hex. Their order gives them their keys, so
    /// it follows from the catalogue alone, and what may be missing comes last.
    pub fn deeds(&self, adviser: &mut Adviser) -> Vec<DeedPreview> {
        let Some(Improvising { hex, draft: None }) = self.selection.improvising else {
            return Vec::new();
        };
        let view = self.view;
        let is_known = |id, intent: &Intent| match view.check_known(self.unit, Some(id), intent) {
            Err(Objection::NotAHero) => {
                view.gm().is_presiding && (!intent.is_item || view.items_left(self.unit, id) > 0)
            }
            verdict => verdict.is_ok(),
        };
        let mut deeds = Vec::new();
        for (id, intent) in view.content().intent_ids().map(|id| (id, &view.content()[id])) {
            let gear = view
                .spare_gear(self.unit)
                .filter(|_| intent.on == On::Gear && hex == self.unit.hex)
                .map(Subject::Gear);
            let subjects = view.subject_at(self.unit, intent, hex).into_iter().chain(gear);
            for subject in subjects.filter(|_| is_known(id, intent)) {
                let rank = match intent.on {
                    _ if intent.is_item => 4,
                    On::Gear => 3,
                    On::Terrain(_) if view.unit_at(hex).is_some() => 2,
                    On::Hex => 1,
                    On::Foe | On::Ally | On::Own | On::Terrain(_) => 0,
                };
                deeds.push((rank, ai::plain_offer(view, self.unit, Some(id), intent, subject, 0)));
            }
        }
        deeds.sort_by_key(|&(rank, _)| rank);
        let previews = deeds
            .into_iter()
            .map(|(_, deed)| self.previewed(&DeedDraft::for_anybody(view, deed, None), adviser));
        previews.flatten().collect()
    }

    /// What a click on the prop at `hex` does at once. A hero in a fight has dice to choose and
    /// other deeds to weigh, and gets the list.
    pub(super) fn routine_at(&self, hex: Hex, adviser: &mut Adviser) -> Option<Routine> {
        let view = self.view;
        if view.sheet(self.unit).is_hero() && !view.is_roaming() {
            return None;
        }
        view.content().intent_ids().find_map(|id| {
            let intent = &view.content()[id];
            let is_plain = intent.is_for_anyone
                && intent.check == Check::Routine
                && matches!(intent.on, On::Terrain(_));
            let subject = view.subject_at(self.unit, intent, hex).filter(|_| is_plain)?;
            let deed = ai::plain_offer(view, self.unit, Some(id), intent, subject, 0);
            let DeedPreview { deed, walk, terms, .. } =
                self.previewed(&DeedDraft::new(deed, None), adviser)?;
            terms.is_ok().then_some(Routine { walk, deed })
        })
    }

    /// The deed from the hex that it names if that will do, or else from where the hero stands, or
    /// else from the best place in reach.
    fn placed(&self, view: &View<'_>, deed: Deed, adviser: &mut Adviser) -> Deed {
        const STANDS_WEIGHED: usize = 8;
        let here = Deed { from: self.unit.hex, ..deed };
        let Some(intent) = view.intent_of(here) else { return here };
        let is_named = |(placed, _): (Deed, _)| placed.from == deed.from;
        if deed != here && ai::stands_for_deed(view, self.reach, here, intent).any(is_named) {
            return deed;
        } else if view.check_placed(here, intent).is_ok() {
            return here;
        }
        let weighed = if intent.reach <= 1 { STANDS_WEIGHED } else { 1 };
        let stands = ai::stands_for_deed(view, self.reach, here, intent).take(weighed);

        let scored = stands.map(|(deed, route)| {
            let worth = adviser.deed_worth(view, deed);
            (deed, worth - f64::from(route.price))
        });
        scored.min_by(|a, b| b.1.total_cmp(&a.1)).map_or(here, |(deed, _)| deed)
    }

    pub fn drafted(&self, adviser: &mut Adviser) -> Option<DeedPreview> {
        self.previewed(self.selection.draft()?, adviser)
    }

    pub(super) fn previewed(
        &self,
        draft: &DeedDraft,
        adviser: &mut Adviser,
    ) -> Option<DeedPreview> {
        let content = self.view.content();
        let preamble = draft.preamble(content);
        let ruled = preamble.iter().try_fold(self.view.clone(), |view, it| view.after(it));
        let view = ruled.as_ref().unwrap_or(self.view);
        let deed = self.placed(view, draft.deed, adviser);
        let walk = self.walk_for(deed);
        let there = Seer { view }.after(walk.as_ref());
        let there = View::whole(Cow::Borrowed(&there), view.audience());
        let helpers = self.selection.helpers_for(&there, deed);
        let foreseen = there.quote(deed, &helpers).map(|_| {
            self.seer.order(deed.unit, walk.as_ref(), &draft.commands(content, deed, &helpers))
        });
        let attempt = Attempt::new(deed, Vec::new());
        let mut preview = DeedPreview { walk, ..preview(&there, &attempt, helpers, foreseen)? };
        for stakes in &mut preview.stakes {
            if let Some(words) = draft.ruling.as_ref().and_then(|it| it.saying(stakes.verdict)) {
                stakes.words = match stakes.words.as_str() {
                    deeds::NOTHING => format!("“{words}”"),
                    effects => format!("“{words}” {effects}"),
                };
            } else if deed.intent.is_none() && stakes.words == deeds::NOTHING {
                "only what is told at the table".clone_into(&mut stakes.words);
            }
        }
        Some(preview)
    }
}
