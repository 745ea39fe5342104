//! What the players' screen shows of the choice that is being made for them on the GM's. The picks
//! are put into their ids, and all that follows is worked out afresh on their projection, so no
//! secret shapes a reach or a chance.

use std::{borrow::Cow, sync::Arc};

use super::{DeedDraft, Improvising, Outlook, Selection};
use crate::{
    app::{battle::Session, scene::Playback, ui::job::Job},
    battle::{Battle, Change, Event, Fiat, Number, View},
    board::Hex,
    content::{ActionId, Flux, FluxPool, UnitId},
    projection::Picture,
    words::describe,
};

/// What a foe whose HP are hidden is given, so that no blow's damage is cut short at them.
const UNTOLD_HP: u32 = 1_000_000;

/// As much of the GM's selection as is the players' business, in the GM's ids.
#[derive(Clone, PartialEq)]
struct Picks {
    hero: UnitId,
    action: Option<ActionId>,
    payment: Option<FluxPool>,
    extra: u32,
    spare: Option<Flux>,
    helpers: Vec<UnitId>,
    /// A deed that the GM has allowed.
    draft: Option<DeedDraft>,
    pointer: Option<Hex>,
}

/// A hero's choices as the players know them.
pub struct Choices {
    /// Their projection, with whatever content the picks name.
    pub view: View<'static>,
    pub selection: Selection,
    pub outlook: Outlook,
}

#[derive(Default)]
pub struct SharedPlans {
    /// The players' picture that the rest is for.
    picture: Option<Arc<Picture>>,
    asked: Option<Picks>,
    /// One at a time, since a forecast can't be stopped.
    working: Option<Job<Choices>>,
    found: Option<Choices>,
}

impl Picks {
    /// `selection` is made on `gms`.
    fn of(session: &Session, gms: &Battle, selection: &Selection) -> Option<Self> {
        let asked = gms.attempt_open().map(|open| open.deed.unit);
        let hero = asked.or(selection.unit).filter(|_| session.awaits_players())?;
        let is_aside = selection.holds_tool() || selection.improvising.is_some();
        // The pointer snaps to a figure, which would show where an unseen one stands.
        let is_unseen = |hex: Hex| gms.unit_at(hex).is_some_and(|it| !session.players_see(it));
        let pointer = match selection.hovered {
            _ if is_aside || selection.inspected.is_some() => None,
            Some(hex) if is_unseen(hex) => selection.gm.ground.or(Some(hex)),
            hovered => hovered,
        };
        Some(Self {
            hero,
            action: selection.action,
            payment: selection.payment,
            extra: selection.extra,
            spare: selection.spare,
            helpers: selection.helpers.clone(),
            draft: selection.draft().filter(|draft| draft.is_allowed).cloned(),
            pointer,
        })
    }

    fn for_players(&self, session: &Session) -> Option<(View<'static>, Selection)> {
        let drafted = self.draft.as_ref().map(|draft| (draft.deed, draft.ruling.clone()));
        let named = ((self.hero, self.action), (self.helpers.clone(), drafted));
        let (((hero, action), (helpers, drafted)), view) = session.hold_up(named)?;
        let improvising = self.draft.clone().zip(drafted).map(|(draft, (deed, ruling))| {
            let draft = Some(DeedDraft { deed, ruling, ..draft });
            Improvising { hex: view.subject_hex(deed), draft }
        });
        let selection = Selection {
            unit: Some(hero),
            action,
            payment: self.payment,
            extra: self.extra,
            spare: self.spare,
            helpers,
            improvising,
            hovered: self.pointer,
            ..Selection::default()
        };
        Some((view, selection))
    }
}

/// A stand-in has a point of HP for each quarter of its health, and any blow would seem to fell it.
fn with_untold_hp(view: &View<'_>) -> View<'static> {
    let mut battle = Battle::clone(view);
    for unit in view.units().iter().filter(|it| it.is_up() && !describe::knows_hp(view, it)) {
        let change = Change { unit: unit.id, number: Number::MaxHp, value: UNTOLD_HP as i32 };
        battle.apply(Event::Fiat(Fiat::Changed { change }));
        let hp = UNTOLD_HP / view.sheet(unit).hp * unit.hp;
        battle.apply(Event::HpSet { unit: unit.id, hp });
    }
    View::whole(Cow::Owned(battle), view.audience())
}

fn work_out(view: &View<'_>, selection: Selection) -> Choices {
    let view = with_untold_hp(view);
    let walker = selection.unit.map(|id| view.unit(id)).filter(|unit| unit.can_act());
    let reach = walker.filter(|_| view.question().is_none()).map(|unit| {
        (unit.id, Arc::new(view.wary_reach(unit, view.speed_left(unit), view.funds(unit))))
    });
    let outlook = Outlook::settled(&view, &selection, reach);
    Choices { view, selection, outlook }
}

impl SharedPlans {
    /// While the GM does what the players know nothing of, such as a secret check, their screen
    /// stays as it is.
    pub fn refresh(
        &mut self,
        session: &Session,
        (gms, selection): (&Battle, &Selection),
        theirs: &Playback,
    ) {
        let picture = theirs.picture();
        let is_same = |it: &Arc<Picture>| Arc::ptr_eq(it, picture) || *it.view == *picture.view;
        // What was found in another state of the battle may name units that aren't in this one.
        if !self.picture.as_ref().is_some_and(is_same) {
            *self = Self::default();
        }
        self.picture = Some(Arc::clone(picture));
        let is_at_rest = theirs.beat().is_none() && session.has_told_players_all();
        let wanted = Picks::of(session, gms, selection).filter(|_| is_at_rest);
        let has_offer = self.asked.as_ref().is_some_and(|picks| picks.draft.is_some());
        self.take_findings();
        if self.working.is_none() && self.asked != wanted && (wanted.is_some() || has_offer) {
            let given = wanted.as_ref().and_then(|picks| picks.for_players(session));
            self.found.take_if(|_| given.is_none());
            self.working = given.map(|(view, picks)| Job::start(move |_| work_out(&view, picks)));
            self.asked = wanted;
            self.take_findings();
        }
    }

    fn take_findings(&mut self) {
        let Some(job) = &mut self.working else { return };
        let found = job.poll().take();
        self.working.take_if(|job| found.is_some() || job.is_done());
        self.found = found.or(self.found.take());
    }

    pub fn choices(&self) -> Option<&Choices> {
        self.found.as_ref()
    }

    pub fn is_working(&self) -> bool {
        self.working.is_some()
    }
}
