//! A deed as the player is putting it together, with the referee's answer and the stakes.

use std::borrow::Cow;

use super::{Preview, Selection, Walk, gist::Gist, preview::Seer, proposal::Planner};
use crate::{
    ai::{self, Adviser},
    battle::{
        Amendment, Attempt, Battle, Command, Decision, Decree, Deed, Helpers, Refusal, Subject,
        Test, View,
    },
    board::Hex,
    content::{Content, Intent, On, Ruling, Topic},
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
            Command::Rule(Ruling { topic: self.topic(ruling, content), ..ruling.clone() })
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
        let mut deeds = Vec::new();
        for (id, intent) in view.content().intent_ids().map(|id| (id, &view.content()[id])) {
            let gear = view
                .spare_gear(self.unit)
                .filter(|_| intent.on == On::Gear && hex == self.unit.hex)
                .map(Subject::Gear);
            let subjects = view.subject_at(self.unit, intent, hex).into_iter().chain(gear);
            for subject in
                subjects.filter(|_| view.check_known(self.unit, Some(id), intent).is_ok())
            {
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
        let previews =
            deeds.into_iter().map(|(_, deed)| self.previewed(&DeedDraft::new(deed, None), adviser));
        previews.flatten().collect()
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
        Some(DeedPreview { walk, ..preview(&there, &attempt, helpers, foreseen)? })
    }
}
