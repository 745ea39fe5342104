//! A scenario as whoever is at the screen would first see it: its scene and its cast.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, Context, Id, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use crate::{
    app::{
        scene::{Tableau, Viewport},
        ui::{art::Art, theme, widgets},
    },
    battle::{Audience, Battle},
    content::{Appearance, Control, PartyId, Setup, Sheet},
    projection::{Picture, Projector},
    record::{Match, Record},
    sim::home_party,
    words::{count, describe},
};

/// The width of each of the two columns of the cast.
const CAST_WIDTH: f32 = 156.0;
const CARD_HEIGHT: f32 = 46.0;
const MARGIN: f32 = 12.0;

/// One unit, or several of one sheet and party.
struct Role {
    name: String,
    /// The name of its sheet.
    kind: String,
    about: String,
    portrait: Art,
    stature: f32,
    party: PartyId,
    count: usize,
}

pub struct Preview {
    setup: Arc<Setup>,
    controls: Vec<Control>,
    /// With nothing hidden, for the names of the parties that can be given to somebody.
    pub whole: Battle,
    /// The size and the goal of each of those.
    pub parties: Vec<String>,
    picture: Picture,
    /// The home team, and everybody else.
    cast: [Vec<Role>; 2],
}

impl Preview {
    pub fn new(terms: &Match) -> Self {
        let audience =
            if terms.has_person() && !terms.has_gm() { terms.players() } else { Audience::Gm };
        let mut projector = Projector::new(&Record::new(terms.clone()), audience);
        let picture = projector.picture();
        let view: &Battle = &picture.view;
        let summary = |party| match projector.in_projection(party) {
            Some(known) => summary(view, known),
            None => "Not seen yet".to_owned(),
        };
        Self {
            setup: Arc::clone(terms.setup()),
            controls: terms.controls.clone(),
            whole: Battle::new(Arc::clone(terms.setup())),
            parties: terms.setup().party_ids().map(summary).collect(),
            cast: cast(view),
            picture,
        }
    }

    /// The one that was shown last, if it is of `terms`.
    pub fn kept(ctx: &Context, terms: &Match) -> Arc<Self> {
        let id = Id::new("preview");
        let kept = ctx.data(|data| data.get_temp::<Arc<Self>>(id));
        kept.filter(|it| Arc::ptr_eq(&it.setup, terms.setup()) && it.controls == terms.controls)
            .unwrap_or_else(|| {
                let preview = Arc::new(Self::new(terms));
                ctx.data_mut(|data| data.insert_temp(id, Arc::clone(&preview)));
                preview
            })
    }

    /// The portrait of the most striking foe in sight that isn't among `taken`, if there is one.
    pub fn face(&self, taken: &[Art]) -> Option<Art> {
        let [home, foes] = &self.cast;
        let faces = if foes.is_empty() { home } else { foes }.iter().map(|role| role.portrait);
        faces.min_by_key(|face| taken.contains(face))
    }

    /// The scene fills `whole`, and the board and the cast share `free`, which is part of that.
    pub fn paint(&self, ui: &mut Ui, whole: Rect, free: Rect) {
        let battle: &Battle = &self.picture.view;
        let mut viewport = Viewport::default();
        let middle = free.shrink2(vec2(CAST_WIDTH + MARGIN, MARGIN));
        viewport.frame(Rect::from_two_pos(middle.min, middle.max), battle.board());
        let mut tableau = Tableau::of(battle, |hex| self.picture.sight(hex));
        // Numbers would crowd a board this small.
        tableau.figures.iter_mut().for_each(|(likeness, _)| likeness.to_mut().state = None);
        tableau.paint(&ui.painter_at(whole), viewport);
        for (roles, side) in self.cast.iter().zip([Align2::LEFT_TOP, Align2::RIGHT_TOP]) {
            let size = vec2(CAST_WIDTH, (free.height() - 2.0 * MARGIN).max(0.0));
            column(ui, roles, side.align_size_within_rect(size, free.shrink(MARGIN)));
        }
    }
}

fn summary(battle: &Battle, party: PartyId) -> String {
    let present = battle.members(party).filter(|unit| unit.is_on_board()).count();
    let goal = describe::goal(battle, battle.setup().party(party).team);
    format!("{} · {goal}", count(present as u64, "unit", "units"))
}

fn cast(view: &Battle) -> [Vec<Role>; 2] {
    let mut roles: Vec<(&Sheet, Role)> = Vec::new();
    for unit in view.units().iter().filter(|unit| unit.is_on_board()) {
        let sheet = view.sheet(unit);
        let kind = sheet.name.trim_end_matches(describe::STAND_IN_MARK);
        let is_alike = |it: &&mut (&Sheet, Role)| it.0 == sheet && it.1.party == unit.party;
        if let Some((_, role)) = roles.iter_mut().find(is_alike) {
            role.count += 1;
            kind.clone_into(&mut role.name);
            continue;
        }
        let role = Role {
            name: view.name(unit.id).into_owned(),
            kind: kind.to_owned(),
            about: format!("{kind}\n{}", sheet.about).trim_end().to_owned(),
            portrait: Art::portrait(sheet),
            stature: Appearance::of(sheet).stature(),
            party: unit.party,
            count: 1,
        };
        roles.push((sheet, role));
    }
    let team = |party| view.setup().party(party).team;
    let is_home = |role: &Role| team(role.party) == team(home_party(view.setup()));
    let (home, mut foes): (Vec<_>, Vec<_>) = roles.into_iter().map(|it| it.1).partition(is_home);
    foes.sort_by(|a, b| b.stature.total_cmp(&a.stature));
    [home, foes]
}

fn column(ui: &mut Ui, roles: &[Role], room: Rect) {
    let pitch = CARD_HEIGHT + 4.0;
    let places = ((room.height() + 4.0) / pitch) as usize;
    let shown = if roles.len() > places { places.saturating_sub(1) } else { roles.len() };
    let place = |index: usize| {
        let corner = room.min + vec2(0.0, index as f32 * pitch);
        Rect::from_min_size(corner, vec2(room.width(), CARD_HEIGHT))
    };
    for (index, role) in roles[..shown].iter().enumerate() {
        card(ui, role, place(index));
    }
    if shown < roles.len() && places > 0 {
        let rest: usize = roles[shown..].iter().map(|role| role.count).sum();
        let strip = place(shown).with_max_y(place(shown).top() + 24.0);
        ui.painter().rect_filled(strip, 8.0, theme::PANEL);
        let more = format!("and {rest} more");
        widgets::write(ui, strip, Align2::CENTER_CENTER, more, theme::font(12.0), theme::MUTED);
    }
}

fn card(ui: &mut Ui, role: &Role, place: Rect) {
    let colour = theme::side(role.party);
    let rim = (1.0, colour.gamma_multiply(0.6));
    ui.painter().rect(place, 9.0, theme::PANEL, rim, StrokeKind::Inside);
    let portrait = Rect::from_min_size(place.min, Vec2::splat(CARD_HEIGHT)).shrink(3.0);
    widgets::paint(ui.painter(), role.portrait, portrait, Color32::WHITE);
    let badge = Rect::from_center_size(portrait.max - Vec2::splat(4.0), Vec2::splat(12.0));
    widgets::paint(ui.painter(), Art::side(role.party), badge.expand(2.0), theme::PANEL);
    widgets::paint(ui.painter(), Art::side(role.party), badge, colour);
    let words = place.shrink(4.0).with_min_x(portrait.right() + 8.0);
    let remark = match role.count {
        1 if role.name == role.kind => None,
        1 => Some(role.kind.clone()),
        several => Some(format!("{several} of them")),
    };
    let name_room = if remark.is_some() { words.with_max_y(words.center().y) } else { words };
    let anchor = if remark.is_some() { Align2::LEFT_BOTTOM } else { Align2::LEFT_CENTER };
    widgets::write(ui, name_room, anchor, &role.name, theme::bold(12.0), theme::TEXT);
    if let Some(remark) = remark {
        let room = words.with_min_y(words.center().y);
        widgets::write(ui, room, Align2::LEFT_TOP, remark, theme::font(11.0), theme::MUTED);
    }
    let id = ui.id().with(("role", place.left() as i32, place.top() as i32));
    ui.interact(place, id, Sense::hover()).on_hover_text(&role.about);
}
