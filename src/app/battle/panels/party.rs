//! A card for each member of the viewer's party, and under them what is foretold.

use bevy_egui::egui::{
    Align, Align2, Color32, Id, Layout, Rect, Response, ScrollArea, Sense, Ui, Vec2, pos2, vec2,
};

use super::{Desk, inspector, omens};
use crate::{
    app::{
        battle::session::telegraphs::Herald,
        scene::Scene,
        ui::{
            art::Art,
            theme,
            widgets::{self, GAP, Pane, muted},
        },
    },
    battle::{Battle, Presence, Tenure, Unit},
    content::{Flux, PartyId, Turn, UnitId},
    projection::Sighting,
    words::{count, describe},
};

/// Cards shrink from the one height to the other before they scroll.
const TALLEST: f32 = 60.0;
const SHORTEST: f32 = 46.0;
const BETWEEN: f32 = 4.0;

/// What sets one member's card apart.
#[derive(Clone, Copy, Default)]
pub struct Standing<'a> {
    pub selected: Option<UnitId>,
    pub can_attack: &'a [UnitId],
    /// The other parties' reinforcements, for the list under the cards.
    pub heralds: &'a [Herald],
}

/// What the cards of so many members need, so as not to scroll.
pub fn least_height(members: usize) -> f32 {
    members as f32 * (SHORTEST + BETWEEN)
}

/// Returns the member whose card is pointed at.
pub fn show(ui: &mut Ui, desk: &mut Desk<'_>, room: Rect) -> Option<UnitId> {
    let parties = Vec::from_iter(desk.party());
    let mut heralds = desk.session.heralds();
    heralds.retain(|herald| !parties.contains(&herald.party));
    let standing = Standing {
        selected: desk.selection.unit,
        can_attack: &desk.outlook.can_attack,
        heralds: &heralds,
    };
    let mut pointed = None;
    list(ui, desk.scene, &parties, standing, room, |unit, card| {
        pointed = pointed.or(desk.is_at(&card).then_some(unit));
        if card.clicked() {
            desk.selection.select(unit);
        } else if card.secondary_clicked() {
            desk.selection.inspected = Some(unit);
        }
    });
    pointed
}

pub fn list(
    ui: &mut Ui,
    scene: &Scene<'_>,
    parties: &[PartyId],
    standing: Standing<'_>,
    room: Rect,
    mut respond: impl FnMut(UnitId, Response),
) {
    let view = &scene.view;
    let members = || parties.iter().flat_map(|&party| view.members(party));
    let foretold = Pane::column("foretold").show(ui, room, Align2::LEFT_BOTTOM, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.set_width(ui.available_width());
        awaited(ui, view, members());
        omens::list(ui, view, standing.heralds);
    });
    let room = foretold.map_or(room, |taken| room.with_max_y(taken.top() - GAP));
    let present = || members().filter(|unit| unit.is_on_board());
    let share = (room.height() + BETWEEN) / present().count().max(1) as f32 - BETWEEN;
    let size = vec2(room.width(), share.clamp(SHORTEST, TALLEST).floor());
    let mut column = widgets::ui_at(ui, "party", room, Layout::top_down(Align::Min));
    ScrollArea::vertical().min_scrolled_height(0.0).show(&mut column, |ui| {
        ui.spacing_mut().item_spacing.y = BETWEEN;
        for unit in present() {
            let (_, rect) = ui.allocate_space(size);
            let is_selected = standing.selected == Some(unit.id);
            let id = Id::new(("member", unit.id));
            let was_selected = ui.data_mut(|data| {
                std::mem::replace(data.get_temp_mut_or_default::<bool>(id), is_selected)
            });
            if is_selected && !was_selected {
                ui.scroll_to_rect(rect, None);
            }
            if ui.is_rect_visible(rect) {
                widgets::hold_place(ui, id, rect);
                let rim = if is_selected { theme::side(unit.party) } else { theme::LINE };
                let colours = (theme::PANEL, rim);
                respond(
                    unit.id,
                    widgets::tile(ui, id, rect, &view.name(unit.id), colours, is_selected),
                );
                member(ui, scene, unit, rect.shrink(5.0), standing.can_attack.contains(&unit.id));
            }
        }
    });
}

fn awaited<'a>(ui: &mut Ui, view: &Battle, members: impl Iterator<Item = &'a Unit>) {
    let mut awaited = members.filter(|unit| unit.presence == Presence::Awaited).peekable();
    if awaited.peek().is_none() {
        return;
    }
    ScrollArea::vertical().id_salt("awaited").max_height(64.0).show(ui, |ui| {
        for unit in awaited {
            let when = match view.setup().placements[unit.id.index()].arrives {
                Some(round) => format!("arrives in round {round}"),
                None => "is held in reserve".to_owned(),
            };
            widgets::one_line(ui, muted(format!("{} {when}", view.name(unit.id))).size(11.5));
        }
    });
}

fn member(ui: &Ui, scene: &Scene<'_>, unit: &Unit, room: Rect, can_attack: bool) {
    let view = &scene.view;
    let face = Rect::from_min_size(room.min, vec2(room.height().min(44.0), room.height()));
    portrait(ui, view, unit, face);
    let rest = room.with_min_x(face.right() + 6.0).with_max_x(room.right() - 2.0);
    let row = |from: f32, to: f32| {
        let [top, bottom] = [from, to].map(|share| (rest.top() + rest.height() * share).round());
        rest.with_min_y(top).with_max_y(bottom)
    };
    let title = row(0.0, 0.34);
    let end = if unit.is_up() { means(ui, view, unit, title, can_attack) } else { title.right() };
    let ink = if unit.is_up() { theme::TEXT } else { theme::MUTED };
    let name = view.name(unit.id);
    widgets::write(ui, title.with_max_x(end), Align2::LEFT_CENTER, name, theme::bold(13.0), ink);
    health(ui, view, unit, row(0.36, 0.62));
    if unit.is_up() {
        funds(ui, scene, unit, row(0.68, 1.0));
    }
}

/// With its Flux types in the top corner and its passing statuses along the foot.
fn portrait(ui: &Ui, view: &Battle, unit: &Unit, face: Rect) {
    const BADGE: f32 = 14.0;
    let square = Rect::from_center_size(face.center(), Vec2::splat(face.width()));
    widgets::paint_portrait(ui.painter(), view, unit, square);
    let badge = |corner, index: usize| {
        Rect::from_min_size(corner + vec2(index as f32 * (BADGE + 1.0), 0.0), Vec2::splat(BADGE))
    };
    for (index, &flux) in view.sheet(unit).flux.iter().take(3).enumerate() {
        widgets::paint_die(ui.painter(), Some(flux), badge(face.min - vec2(2.0, 2.0), index));
    }
    let passing = unit.profile.statuses.iter().filter(|held| held.tenure != Tenure::Lasting);
    let corner = face.left_bottom() - vec2(2.0, BADGE - 2.0);
    let fit = ((face.width() + 6.0) / (BADGE + 1.0)) as usize;
    let all = passing.clone().count();
    let shown = if all > fit { fit - 1 } else { all };
    for (index, held) in passing.take(shown).enumerate() {
        inspector::paint_status(ui.painter(), &view.content()[held.status], badge(corner, index));
    }
    if all > shown {
        let more = badge(corner, shown);
        ui.painter().rect_filled(more, 4.0, theme::BACKDROP);
        let words = format!("+{}", all - shown);
        ui.painter().text(
            more.center(),
            Align2::CENTER_CENTER,
            words,
            theme::bold(9.0),
            theme::TEXT,
        );
    }
}

/// Speed left, Hero Points and the mark of an attack left, from the right. Returns where they begin.
fn means(ui: &Ui, view: &Battle, unit: &Unit, row: Rect, can_attack: bool) -> f32 {
    let explain = |rect: Rect, what: &str, words: &str| {
        ui.interact(rect, Id::new((what, unit.id)), Sense::hover()).on_hover_text(words);
    };
    let glyph = |right: f32, name, colour: Color32| {
        let square =
            Align2::RIGHT_CENTER.anchor_size(pos2(right, row.center().y), Vec2::splat(12.0));
        widgets::paint(ui.painter(), Art::Glyph(name), square, colour);
        square
    };
    let figure = |right: f32, words: String, colour| {
        widgets::write(
            ui,
            row.with_max_x(right),
            Align2::RIGHT_CENTER,
            words,
            theme::bold(11.0),
            colour,
        )
    };
    let metres = match unit.turn {
        Some(_) => view.rules().metres(view.speed_left(unit)),
        None => view.speed(unit),
    };
    let speed = figure(row.right(), format!("{metres} m"), theme::MUTED);
    explain(speed, "speed", if unit.turn.is_some() { "Speed left" } else { "Speed" });
    let mut left = speed.left() - 4.0;
    if let points @ 1.. = view.hero_points(unit) {
        let stars = figure(left, format!("★{points}"), theme::GOLD);
        explain(stars, "points", "Hero Points left. Each rolls one failed test again.");
        left = stars.left() - 3.0;
    }
    if can_attack {
        let sword = glyph(left, "sword", theme::GOLD);
        explain(sword, "attack", "Can still attack this turn");
        left = sword.left() - 2.0;
    }
    left
}

fn health(ui: &Ui, view: &Battle, unit: &Unit, row: Rect) {
    let health = describe::health(view, unit);
    let label = health.label.replace(" / ", "/");
    let font = || theme::font(10.5);
    let mut left = widgets::write(ui, row, Align2::RIGHT_CENTER, label, font(), theme::TEXT).left();
    if unit.shield > 0 {
        let words = format!("Shield {}", unit.shield);
        let room = row.with_max_x(left - 4.0);
        left = widgets::write(ui, room, Align2::RIGHT_CENTER, words, font(), theme::ACCENT).left();
    }
    let bar = Rect::from_x_y_ranges(
        row.left()..=(left - 5.0).max(row.left()),
        row.center().y - 2.5..=row.center().y + 2.5,
    );
    widgets::paint_bar(ui.painter(), bar, health.share, theme::health(health.share));
}

/// Its dice or timeslots. Out of its turn, a hero's dice are the ones that it has stored.
fn funds(ui: &Ui, scene: &Scene<'_>, unit: &Unit, row: Rect) {
    let painter = ui.painter();
    let square = |left: f32, side: f32| {
        Align2::LEFT_CENTER.anchor_size(pos2(left, row.center().y), Vec2::splat(side))
    };
    let note = |left: f32, words: String| {
        let room = row.with_min_x(left);
        widgets::write(ui, room, Align2::LEFT_CENTER, words, theme::font(10.0), theme::MUTED);
    };
    let pitch = |items: usize| (row.height() + 2.0).min(row.width() / items.max(1) as f32);
    if let Turn::Timeslots(all) = scene.view.allowance(unit) {
        let left = unit.turn.map_or(all, |turn| turn.timeslots);
        let pitch = pitch(all.max(left) as usize);
        if pitch < 8.0 {
            return note(row.left(), count(left, "timeslot", "timeslots"));
        }
        for pip in 0..all.max(left) {
            widgets::paint_pip(painter, square(row.left() + pitch * pip as f32, pitch), pip < left);
        }
        return;
    }
    let dice: Vec<_> = shown_dice(scene, unit).collect();
    if pitch(dice.len()) < 13.0 {
        let counts = Flux::ALL.map(|flux| (flux, dice.iter().filter(|&&die| die == flux).count()));
        let held = || counts.iter().filter(|(_, many)| *many > 0);
        let pitch = (row.width() / held().count() as f32).min(28.0);
        for (index, &(flux, many)) in held().enumerate() {
            let die =
                square(row.left() + pitch * index as f32, row.height().min(13.0).min(pitch - 9.0));
            widgets::paint_die(painter, Some(flux), die);
            let beside = die.right_center() + vec2(1.0, 0.0);
            painter.text(beside, Align2::LEFT_CENTER, many, theme::bold(10.0), theme::TEXT);
        }
        return;
    }
    let pitch = pitch(dice.len());
    for (index, &flux) in dice.iter().enumerate() {
        widgets::paint_die(
            painter,
            Some(flux),
            square(row.left() + pitch * index as f32, pitch - 2.0),
        );
    }
    let end = row.left() + pitch * dice.len() as f32;
    let is_between_turns = scene.view.active_party() != Some(unit.party);
    if is_between_turns && !dice.is_empty() && row.right() - end > 34.0 {
        note(end + 2.0, "stored".to_owned());
    }
}

/// A hero's dice, with those of a Focus that is being rolled still tumbling.
pub fn shown_dice(scene: &Scene<'_>, hero: &Unit) -> impl Iterator<Item = Flux> + use<> {
    let (tumbling, tick) = if let Some(beat) =
        scene.playback.beat().filter(|beat| !beat.has_landed())
        && beat.sighting == Some(Sighting::Focuses { unit: hero.id })
    {
        (scene.view.focus(hero), (beat.progress() * 5.0) as u32)
    } else {
        (0, 0)
    };
    let blur = move |die: u32| Flux::ALL[((die * die + tick * (die + 5)) % 6) as usize];
    hero.flux.dice().chain((0..tumbling).map(blur))
}
