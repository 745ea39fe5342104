//! Following a record for one audience, event by event.

use std::{borrow::Cow, sync::Arc};

use super::{
    Caption, Picture, Projection, caption::Captioner, catalogue::Catalogue, foretelling,
    recall::Recall,
};
use crate::{
    battle::{Audience, Battle, Ending, Event, Presence, Snapshot, Stage, Unit, View},
    board::{Board, TerrainId},
    content::{
        Content, Control, Cue, Happening, HappeningId, Objective, Party, PartyId, Placement, Setup,
        TeamId,
    },
    record::{Ids, Kind, Record},
    words::{Line, Narrator},
};

/// Which parts of a projection an event has changed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Changed {
    pub content: bool,
    /// The rest of the setup.
    pub scene: bool,
    pub state: bool,
}

impl Changed {
    pub const ALL: Self = Self { content: true, scene: true, state: true };

    pub fn is_any(self) -> bool {
        self.content || self.scene || self.state
    }
}

#[derive(Clone)]
pub struct Projector {
    narrator: Narrator,
    captioner: Captioner,
    sieve: Sieve,
    projection: Projection,
    /// The projection's setup as pictures share it. `None` until one is needed after a change.
    shared: Option<Arc<Setup>>,
    /// How many of the record's events it has followed.
    followed: usize,
}

/// Makes the parts of a projection, in ids that stay the same from one event to the next.
#[derive(Clone)]
struct Sieve {
    setup: Arc<Setup>,
    controls: Vec<Control>,
    catalogue: Catalogue,
    recall: Recall,
    /// Where each unit was first seen, in the whole battle's ids.
    placements: Vec<Option<Placement>>,
    /// The map as last known, in the whole battle's ids and in the audience's.
    boards: Option<(Arc<Board>, Arc<Board>)>,
}

impl Projector {
    /// Before the first event.
    pub fn new(record: &Record, audience: Audience) -> Self {
        let terms = &record.terms;
        let narrator = record.narrator(audience);
        let setup = Arc::clone(terms.setup());
        let mut sieve = Sieve {
            catalogue: Catalogue::new(Arc::clone(&setup), &narrator),
            controls: terms.controls.clone(),
            recall: Recall::default(),
            placements: Vec::new(),
            boards: None,
            setup,
        };
        let (mut setup, state) = sieve.sift(&narrator, None);
        setup.content = sieve.catalogue.new_content().unwrap_or_default();
        let projection = Projection { audience: sieve.audience(audience), setup, state };
        Self {
            narrator,
            captioner: Captioner::default(),
            sieve,
            projection,
            shared: None,
            followed: 0,
        }
    }

    pub fn projection(&self) -> &Projection {
        &self.projection
    }

    pub fn followed(&self) -> usize {
        self.followed
    }

    pub fn log(&self) -> &[Line] {
        self.narrator.lines()
    }

    /// The GM knows the whole battle, under its own ids.
    pub fn is_for_gm(&self) -> bool {
        self.narrator.audience() == Audience::Gm
    }

    pub fn picture(&mut self) -> Picture {
        let whole = self.narrator.battle();
        if self.is_for_gm() {
            return Picture::whole(whole.clone());
        }
        let Projection { audience, setup, state } = &self.projection;
        let setup = self.shared.get_or_insert_with(|| Arc::new(setup.clone()));
        let battle = Battle::of_projection(Arc::clone(setup), state.clone());
        let battle = battle.expect("its units are numbered in order");
        Picture::new(View::whole(Cow::Owned(battle), *audience), whole, self.narrator.audience())
    }

    /// `value` in the whole battle's ids, if all that it names is in the projection.
    pub fn in_whole_battle<T: Ids>(&self, value: T) -> Option<T> {
        let numbering = &self.sieve.catalogue.numbering;
        match self.is_for_gm() {
            true => Some(value),
            false => value.renumbered(|kind, id| numbering.list(kind).get(id).copied()),
        }
    }

    /// The other way round.
    pub fn in_projection<T: Ids>(&self, value: T) -> Option<T> {
        let numbering = &self.sieve.catalogue.numbering;
        match self.is_for_gm() {
            true => Some(value),
            false => value.renumbered(|kind, id| numbering.find(kind, id)),
        }
    }

    /// `value` in the projection's ids, with a picture that also has the content that it names, as
    /// when a GM holds terms up to the players. `None` if it names a unit that they don't know.
    pub fn holding_up<T: Ids>(&self, value: T) -> Option<(T, View<'static>)> {
        let mut catalogue = self.sieve.catalogue.clone();
        let value = value.renumbered(|kind, id| catalogue.number(kind, id))?;
        let mut projection = self.projection.clone();
        if let Some(content) = catalogue.new_content() {
            projection.setup.content = content;
        }
        let battle = Battle::of_projection(Arc::new(projection.setup), projection.state).ok()?;
        Some((value, View::whole(Cow::Owned(battle), projection.audience)))
    }

    /// Tells the next event without projecting it. That is enough for a GM's [`Self::picture`].
    pub fn narrate(&mut self, record: &Record) -> Option<Caption> {
        let index = self.followed;
        let event = record.event(self.followed)?;
        record.tell(index, &mut self.narrator);
        self.followed += 1;
        let is_veiled = record.veil(index) == Some(true) && !self.is_for_gm();
        self.captioner.caption(&self.narrator, event, is_veiled)
    }

    /// Takes in the next event.
    pub fn follow(&mut self, record: &Record) -> (Changed, Option<Caption>) {
        let event = record.event(self.followed);
        let caption = self.narrate(record);
        let (mut scene, state) = self.sieve.sift(&self.narrator, event);
        let caption = caption.and_then(|caption| self.sieve.catalogue.take_in(caption));

        let content = std::mem::take(&mut self.projection.setup.content);
        let new_content = self.sieve.catalogue.new_content();
        let changed = Changed {
            content: new_content.is_some(),
            scene: scene != self.projection.setup,
            state: state != self.projection.state,
        };
        self.shared.take_if(|_| changed.content || changed.scene);
        scene.content = new_content.unwrap_or(content);
        self.projection.setup = scene;
        self.projection.state = state;
        (changed, caption)
    }
}

impl Sieve {
    fn audience(&self, audience: Audience) -> Audience {
        let numbering = &self.catalogue.numbering;
        match audience {
            Audience::Gm => Audience::Gm,
            Audience::Team(team) => {
                Audience::Team(TeamId(numbering.find(Kind::Team, team.0.into()).unwrap_or(0) as u8))
            }
            Audience::Players(parties) => {
                let known = numbering.list(Kind::Party).iter().enumerate();
                Audience::Players(known.map(|(place, id)| (parties >> id & 1) << place).sum())
            }
        }
    }

    /// The setup without its content, and the state.
    fn sift(&mut self, narrator: &Narrator, event: Option<Event>) -> (Setup, Snapshot) {
        let battle = narrator.battle();
        let audience = narrator.audience();
        let setup = Arc::clone(&self.setup);
        let is_gm = audience == Audience::Gm;
        self.number_the_known(narrator);
        let mut state = self.recall.state(narrator, event, &self.controls, &self.catalogue);
        let objectives = self.objectives(narrator, &mut state);
        let recollections = battle.recollections_known_by(audience);
        let teams = self.catalogue.numbering.list(Kind::Team).iter();
        state.recollections = teams.filter_map(|&id| recollections.get(id).cloned()).collect();

        let party =
            |&id: &PartyId| Party { control: self.controls[id.index()], ..setup.party(id).clone() };
        let parties: Vec<_> = narrator.roster().parties().iter().map(party).collect();
        let placements = self.placements(narrator, &state);
        let happenings = self.happenings(narrator);
        let scene = Setup {
            name: setup.name.clone(),
            briefing: setup.briefing.clone(),
            notes: if is_gm { setup.notes.clone() } else { String::new() },
            theme: setup.theme,
            picture: setup.picture.clone(),
            rules: setup.rules.clone(),
            content: Content::default(),
            board: self.board(battle.board_known_by(audience)),
            parties: self.catalogue.take_all(parties),
            placements: self.catalogue.take_all(placements),
            objectives,
            environment: battle.environment_known_by(audience),
            links: battle.links_known_by(audience),
            happenings: self.catalogue.take_all(happenings),
            groups: if is_gm { setup.groups.clone() } else { Vec::new() },
        };
        let mut state = self.catalogue.take_in(state).expect("the end of a battle is known to all");
        state.happened.sort();
        (scene, state)
    }

    fn number_the_known(&mut self, narrator: &Narrator) {
        let roster = narrator.roster();
        let numbering = &mut self.catalogue.numbering;
        for known in roster.units().iter().skip(numbering.list(Kind::Unit).len()) {
            numbering.learn(Kind::Unit, known.id.index());
        }
        for &party in roster.parties() {
            numbering.learn(Kind::Party, party.index());
            numbering.learn(Kind::Team, self.setup.party(party).team.0.into());
        }
        let ending = narrator.battle().outcome().map(|outcome| outcome.ending);
        for (id, happening) in self.setup.happenings() {
            let has_ended_it = ending == Some(Ending::Happening(id));
            if narrator.audience() == Audience::Gm || happening.foretold || has_ended_it {
                numbering.learn(Kind::Happening, id.0.into());
            }
        }
    }

    fn happenings(&self, narrator: &Narrator) -> Vec<Happening> {
        let known = |&index: &usize| match narrator.audience() {
            Audience::Gm => self.setup.happenings[index].clone(),
            // Of the one that has ended the battle, only the name is heard.
            Audience::Team(_) | Audience::Players(_) => foretelling(&self.setup.happenings[index])
                .unwrap_or_else(|| Happening {
                    name: narrator.roster().happening_name(HappeningId(index as u16)),
                    when: Cue::Round { first: narrator.battle().round(), every: None },
                    foretold: false,
                    say: Vec::new(),
                    then: Vec::new(),
                }),
        };
        self.catalogue.numbering.list(Kind::Happening).iter().map(known).collect()
    }

    /// Those that are open, in the audience's ids. If one has ended the battle, `state` gets its place.
    fn objectives(
        &mut self,
        narrator: &Narrator,
        state: &mut Snapshot,
    ) -> Vec<(TeamId, Objective)> {
        let battle = narrator.battle();
        let setup = Arc::clone(&self.setup);
        let ending = battle.outcome().map(|outcome| outcome.ending);
        let mut known = Vec::new();
        for (index, entry) in setup.objectives.iter().enumerate() {
            let has_ended_it = ending == Some(Ending::Objective(index));
            if let (true, Stage::Over(outcome)) = (has_ended_it, &mut state.stage) {
                outcome.ending = Ending::Objective(known.len());
            }
            let controls = self.controls.iter().copied();
            if has_ended_it || battle.discloses_objectives(narrator.audience(), entry.0, controls) {
                known.extend(self.catalogue.take_in(entry.clone()));
            }
        }
        known
    }

    /// One for each unit of `state`. Only a side's own reserves say when and where they will come.
    fn placements(&mut self, narrator: &Narrator, state: &Snapshot) -> Vec<Placement> {
        self.placements.resize(state.units.len(), None);
        let placed = |(first, unit): (&mut Option<Placement>, &Unit)| {
            let seen = unit.placement(narrator.roster().name(unit.id).to_owned());
            match self.setup.placements.get(unit.id.index()) {
                Some(written) if narrator.audience() == Audience::Gm => written.clone(),
                _ if first.is_none() && unit.presence == Presence::Unseen => seen,
                written => {
                    let awaited = written.filter(|_| unit.presence == Presence::Awaited);
                    let arrives = awaited.and_then(|written| written.arrives);
                    let name = seen.name.clone();
                    Placement { name, ..first.get_or_insert(Placement { arrives, ..seen }).clone() }
                }
            }
        };
        self.placements.iter_mut().zip(&state.units).map(placed).collect()
    }

    fn board(&mut self, known: Arc<Board>) -> Arc<Board> {
        if let Some((_, renumbered)) = self.boards.as_ref().filter(|boards| boards.0 == known) {
            return Arc::clone(renumbered);
        }
        let cell = |kind: TerrainId| {
            let own = self.catalogue.numbering.learn(Kind::Terrain, kind.0.into());
            (TerrainId(own as u16), self.setup.content[kind].ground)
        };
        let board =
            Arc::new(Board::new(known.columns() as usize, known.kinds().map(cell).collect()));
        self.boards = Some((known, Arc::clone(&board)));
        board
    }
}
