//! Sheets and gear.

use super::{
    METRES, MODIFIER, Resolver,
    effects::Site,
    items,
    registry::{Entry, index_names},
};
use crate::{
    content::{
        ActionId, Appearance, AttributeId, Flux, Gear, GearId, MAX_EVADE, Phase, Sheet, StatusId,
        Turn,
    },
    dice::System,
    scenario::{
        built_in_figures, format,
        names::{find_name, fold},
        problem::KeyPath,
        values::Entries,
    },
};

pub const MAX_HP: i64 = 1_000_000;
const MAX_ALLOWANCE: i64 = 40;
/// For each of a sheet's lists.
const MAX_LISTED: usize = 100;

impl Resolver<'_> {
    pub(super) fn sheet(&mut self, entry: &Entry<'_, format::Sheet>) -> Sheet {
        let Entry { path, name, written, .. } = entry;
        let turn = self.turn(&path.field("turn"), written.turn);
        let mut actions = self.action_list(entry, &path.field("actions"), &written.actions);
        let recipes = self.action_list(entry, &path.field("recipes"), &written.recipes);
        let slots = self.document.rules.recipe_slots;
        if recipes.len() as i64 > slots {
            let cause =
                format!("\"{name}\" has {} recipes, but recipe_slots is {slots}", recipes.len());
            self.problems.add(&path.field("recipes"), cause);
        }
        actions = distinct(actions.into_iter().chain(recipes));
        let is_push = |name: &str| ["push", "pushes", "pull"].contains(&fold(name).as_str());
        let immune =
            self.listed(path.field("immune"), &written.immune).filter(|(_, name)| !is_push(name));
        let (immune_to_intents, immune): (Vec<_>, Vec<_>) =
            immune.partition(|(_, name)| self.intents.has(name) && !self.statuses.has(name));
        let items_carried: Vec<_> = self.listed(path.field("items"), &written.items).collect();
        let mut flux = Vec::<Flux>::new();
        for (path, &own) in items(path.field("flux"), &written.flux) {
            if flux.contains(&own) {
                self.problems.add(&path, format!("{own} is given twice"));
            } else {
                flux.push(own);
            }
        }
        let mut sheet = Sheet {
            attributes: self.ratings(
                path.field("attributes"),
                &written.attributes,
                System::Fluxterra,
            ),
            scores: self.ratings(path.field("scores"), &written.scores, System::FracturedLands),
            skills: self.ratings(path.field("skills"), &written.skills, System::FantasyCrux),
            name: (*name).to_owned(),
            about: written.about.trim().to_owned(),
            icon: written.icon,
            figure: self.figure(entry),
            picture: written.picture.clone(),
            temperament: written.temperament,
            turn,
            hp: self.problems.field(path, "hp", written.hp, 1..=MAX_HP),
            speed: self.problems.field(path, "speed", written.speed, METRES),
            defense: self.problems.field(path, "defense", written.defense, 0..=MAX_HP),
            evade: self.problems.field(path, "evade", written.evade, 0..=MAX_EVADE.into()),
            flux,
            equipped: self.gear_list(path.field("equipped"), &written.equipped),
            carried: self.gear_list(path.field("carried"), &written.carried),
            items: items_carried
                .into_iter()
                .filter_map(|(path, name)| self.item_id(&path, name))
                .collect(),
            potential: self.problems.field(path, "potential", written.potential, 0..=100),
            immune_to_intents: immune_to_intents
                .into_iter()
                .filter_map(|(path, name)| self.intent_id(&path, name))
                .collect(),
            traits: self.status_list(path.field("traits"), &written.traits),
            immune: immune.into_iter().map(|(path, name)| self.status_id(&path, name)).collect(),
            immune_to_pushes: written.immune.iter().any(|name| is_push(name)),
            reactions: self.problems.field(path, "reactions", written.reactions, 0..=MAX_ALLOWANCE),
            phases: Vec::new(),
            actions,
        };
        sheet.phases = self.phases(entry, &sheet);
        sheet
    }

    fn figure(&mut self, entry: &Entry<'_, format::Sheet>) -> Appearance {
        let like = entry.written.figure.as_ref().and_then(|figure| figure.like.as_deref());
        let names = || built_in_figures().iter().map(|(name, _)| name.as_str());
        if let Some(like) = like
            && let Err(hint) = find_name(like, names())
        {
            let cause = format!("there is no built-in figure \"{like}\"{hint}");
            self.problems.add(&entry.path.field("figure").field("like"), cause);
        }
        entry.written.appearance(entry.name)
    }

    fn ratings(
        &mut self,
        path: KeyPath,
        written: &Entries<i64>,
        system: System,
    ) -> Vec<(AttributeId, i32)> {
        let (least, most) = system.ratings().into_inner();
        index_names(&path, written, &mut self.problems);
        let rating = |(path, (name, number)): (KeyPath, &(String, i64))| {
            let id = self.attribute_id(&path, name)?;
            Some((id, self.problems.number(&path, name, *number, least.into()..=most.into())))
        };
        items(path, &written.0).filter_map(rating).collect()
    }

    pub(super) fn listed<'l, T>(
        &mut self,
        path: KeyPath,
        list: &'l [T],
    ) -> impl Iterator<Item = (KeyPath, &'l T)> + use<'l, T> {
        if list.len() > MAX_LISTED {
            self.problems.add(&path, format!("the limit for this list is {MAX_LISTED}"));
        }
        items(path, list).take(MAX_LISTED)
    }

    fn status_list(&mut self, path: KeyPath, names: &[String]) -> Vec<StatusId> {
        distinct(self.listed(path, names).map(|(path, name)| self.status_id(&path, name)))
    }

    fn gear_list(&mut self, path: KeyPath, names: &[String]) -> Vec<GearId> {
        let found = self
            .listed(path, names)
            .filter_map(|(path, name)| self.gear.refer(&path, name, &mut self.problems));
        found.map(|(id, ..)| GearId(id)).collect()
    }

    fn turn(&mut self, path: &KeyPath, written: format::Turn) -> Turn {
        let mut number =
            |what, count| self.problems.number(&path.index(0), what, count, 0..=MAX_ALLOWANCE);
        match written {
            format::Turn::Focus(focus) => Turn::Focus(number("Focus", focus)),
            format::Turn::Timeslots(slots) => {
                Turn::Timeslots(number("the number of timeslots", slots))
            }
        }
    }

    fn action_list(
        &mut self,
        sheet: &Entry<'_, format::Sheet>,
        path: &KeyPath,
        names: &[String],
    ) -> Vec<ActionId> {
        let ids = self.listed(path.clone(), names).filter_map(|(path, name)| {
            let (id, name, action) = self.actions.refer(&path, name, &mut self.problems)?;
            // An action with no price at all is reported where it is defined.
            let lacking = match (sheet.written.turn, action.cost.is_empty(), action.timeslots == 0)
            {
                (format::Turn::Focus(_), true, false) => Some(("a hero", "cost in Flux")),
                (format::Turn::Timeslots(_), false, true) => Some(("an enemy", "timeslots")),
                _ => None,
            };
            if let Some((kind, price)) = lacking {
                let cause = format!("\"{}\" is {kind}, but \"{name}\" has no {price}", sheet.name);
                self.problems.add(&path, cause);
            }
            Some(ActionId(id))
        });
        distinct(ids)
    }

    /// A phase keeps whatever it doesn't change from the phase before it.
    fn phases(&mut self, sheet: &Entry<'_, format::Sheet>, first: &Sheet) -> Vec<Phase> {
        let mut written: Vec<_> = (self.listed(sheet.path.field("phases"), &sheet.written.phases))
            .map(|(path, phase)| {
                (self.problems.fraction(&path.field("below"), &phase.below, 1), path, phase)
            })
            .collect();
        written.sort_by(|(a, ..), (b, ..)| {
            (b.numerator * a.denominator).cmp(&(a.numerator * b.denominator))
        });
        let mut turn = first.turn;
        let mut actions = first.actions.clone();
        let mut traits = Vec::new();
        let resolve = |(number, (below, path, phase)): (usize, (_, KeyPath, &format::Phase))| {
            if let Some(names) = &phase.actions {
                actions = self.action_list(sheet, &path.field("actions"), names);
            }
            let added = self.action_list(sheet, &path.field("adds"), &phase.adds);
            actions = distinct(actions.drain(..).chain(added));
            let gained = self.status_list(path.field("traits"), &phase.traits).into_iter();
            traits =
                distinct(traits.drain(..).chain(gained.filter(|id| !first.traits.contains(id))));
            match (phase.timeslots, turn) {
                (Some(_), Turn::Focus(_)) => {
                    self.problems
                        .add(&path.field("timeslots"), "a hero has no timeslots to change");
                }
                (Some(slots), _) => {
                    turn = self.turn(&path.field("timeslots"), format::Turn::Timeslots(slots))
                }
                (None, _) => {}
            }
            let name = match phase.name.trim() {
                "" => format!("Phase {number}"),
                name => self.problems.name(&path.field("name"), name),
            };
            let outcome = self.consequences(path.field("then"), &phase.then, Site::Phase);
            Phase { name, below, actions: actions.clone(), turn, traits: traits.clone(), outcome }
        };
        (2..).zip(written).map(resolve).collect()
    }

    pub(super) fn piece_of_gear(&mut self, entry: &Entry<'_, format::Gear>) -> Gear {
        let Entry { path, name, written, .. } = entry;
        let mut modifier = |field, value| self.problems.field(path, field, value, MODIFIER);
        Gear {
            name: (*name).to_owned(),
            about: written.about.trim().to_owned(),
            slot: fold(&written.slot),
            flux: written.flux,
            defense: modifier("defense", written.defense),
            evade: modifier("evade", written.evade),
            situation: modifier("situation", written.situation),
            statuses: self.status_list(path.field("statuses"), &written.statuses),
        }
    }
}

/// The items in their order, each once.
pub(super) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
