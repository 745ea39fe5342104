//! A whole sheet as a few numbers and lines of text, and entering that into a draft.

use super::{
    List, Role,
    line::{Bearer, Cursor, Slip, Vocabulary, likeliest},
};
use crate::{
    content::Flux,
    scenario::{
        Draft, Entries, fold,
        format::{Action, Sheet, Turn},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct QuickSheet {
    source: Source,
    pub name: String,
    /// The lines below take the place of its attributes, belongings and actions.
    pub sheet: Sheet,
    /// "Body 4, Wits 1".
    pub attributes: String,
    /// Worn gear, items and traits, by name.
    pub belongings: String,
    pub actions: Vec<ActionLine>,
}

#[derive(Clone, Debug, PartialEq)]
enum Source {
    /// With the Flux type that the role's lines were made for.
    Role(&'static Role, Option<Flux>),
    Sheet(String),
}

/// "Name: what it does", or the name alone of an action that is there already.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActionLine {
    pub text: String,
    original: Option<Original>,
}

impl ActionLine {
    pub fn new(text: String) -> Self {
        Self { text, original: None }
    }
}

/// The action that a line was made from.
#[derive(Clone, Debug, PartialEq)]
struct Original {
    name: String,
    text: String,
    is_recipe: bool,
}

/// What came of entering a quick sheet. What couldn't be read is left out of the draft.
#[derive(Clone, Debug)]
pub struct Entered {
    pub name: String,
    pub name_fault: Option<String>,
    pub attributes: Option<Slip>,
    pub belongings: Option<Slip>,
    /// For each line that isn't empty, the name of its action.
    pub actions: Vec<Option<Result<String, Slip>>>,
}

impl Entered {
    pub fn is_whole(&self) -> bool {
        self.name_fault.is_none()
            && self.attributes.is_none()
            && self.belongings.is_none()
            && self.actions.iter().flatten().all(Result::is_ok)
    }
}

fn action_named<'a>(sources: [&'a Draft; 2], name: &str) -> Option<&'a Action> {
    sources.into_iter().find_map(|source| source.look_up(|layer| &layer.actions, name))
}

impl QuickSheet {
    fn new(source: Source, name: String, sheet: Sheet, actions: Vec<ActionLine>) -> Self {
        let bonuses = sheet.attributes.0.iter().map(|(name, bonus)| format!("{name} {bonus}"));
        Self {
            attributes: bonuses.collect::<Vec<_>>().join(", "),
            belongings: [&sheet.equipped[..], &sheet.items, &sheet.traits].concat().join(", "),
            source,
            name,
            sheet,
            actions,
        }
    }

    /// It is called after its role until it gets a name.
    pub fn of_role(role: &'static Role) -> Self {
        let lines = role.lines(None).map(ActionLine::new);
        Self::new(Source::Role(role, None), String::new(), role.sheet(), lines.collect())
    }

    pub fn of_sheet(draft: &Draft, name: &str, known: &Vocabulary) -> Option<Self> {
        let sheet = draft.look_up(|layer| &layer.sheets, name)?;
        let bearer = Bearer::of(sheet);
        let line = |name: &String, is_recipe| {
            let action = draft.look_up(|layer| &layer.actions, name);
            let body = action.and_then(|action| known.line_for(action, &bearer));
            let body = body.filter(|_| !name.contains(':'));
            let text = body.map_or(name.clone(), |body| format!("{name}: {body}"));
            let original = Original { name: name.clone(), text: text.clone(), is_recipe };
            ActionLine { text, original: Some(original) }
        };
        let plain = sheet.actions.iter().map(|name| line(name, false));
        let lines = plain.chain(sheet.recipes.iter().map(|name| line(name, true))).collect();
        Some(Self::new(Source::Sheet(name.to_owned()), name.to_owned(), sheet.clone(), lines))
    }

    /// `None` for a sheet that is there already.
    pub fn role(&self) -> Option<&'static Role> {
        if let Source::Role(role, _) = self.source { Some(role) } else { None }
    }

    /// `None` for a new sheet.
    pub fn original_name(&self) -> Option<&str> {
        if let Source::Sheet(name) = &self.source { Some(name) } else { None }
    }

    /// Takes the numbers and the actions of `role`, and keeps what has been typed.
    pub fn take_role(&mut self, role: &'static Role) {
        let Source::Role(old, flux) = self.source else { return };
        let mut next = Self::of_role(role);
        let is_typed = |line: &ActionLine| old.lines(flux).all(|text| text != line.text);
        next.actions.extend(self.actions.drain(..).filter(is_typed));
        next.actions.retain(|line| !line.text.is_empty());
        next.name = std::mem::take(&mut self.name);
        next.belongings = std::mem::take(&mut self.belongings);
        next.sheet.flux = std::mem::take(&mut self.sheet.flux);
        if self.attributes != Self::of_role(old).attributes {
            next.attributes = std::mem::take(&mut self.attributes);
        }
        *self = next;
        self.follow_flux();
    }

    /// The role's own lines come to use the sheet's first Flux type.
    pub fn follow_flux(&mut self) {
        let Source::Role(role, used) = &mut self.source else { return };
        let flux = self.sheet.flux.first().copied();
        for (before, after) in role.lines(*used).zip(role.lines(flux)) {
            let untouched = self.actions.iter_mut().filter(|line| line.text == before);
            untouched.for_each(|line| line.text.clone_from(&after));
        }
        *used = flux;
    }

    /// The name that it will have, and why the one that was typed won't do.
    fn naming(&self, draft: &Draft, campaign: &Draft) -> (String, Option<String>) {
        let typed = self.name.trim();
        let (old, usual) = match &self.source {
            Source::Role(role, _) => ("", draft.unused_name(List::Sheets, role.name, campaign)),
            Source::Sheet(old) => (old.as_str(), old.clone()),
        };
        let is_free = |it: &Draft| it.check_name(List::Sheets, old, typed);
        match is_free(draft).and_then(|()| is_free(campaign)) {
            Ok(()) => (typed.to_owned(), None),
            Err(fault) => (usual, Some(fault).filter(|_| !typed.is_empty())),
        }
    }

    pub fn enter(&self, draft: &mut Draft, campaign: &Draft, known: &Vocabulary) -> Entered {
        let (name, name_fault) = self.naming(draft, campaign);
        let mut sheet = self.sheet.clone();
        let attributes = read_attributes(&self.attributes, known).map(|it| sheet.attributes = it);
        let belongings = read_belongings(&self.belongings, known, &mut sheet);
        let is_hero = matches!(sheet.turn, Turn::Focus(_));
        let bearer = Bearer::of(&sheet);
        sheet.actions.clear();
        sheet.recipes.clear();
        let mut actions = Vec::new();
        for line in &self.actions {
            let entered = (!line.text.trim().is_empty())
                .then(|| self.enter_action(line, &name, (draft, campaign), known, &bearer));
            if let Some(Ok(entered)) = &entered {
                let needs = action_named([draft, campaign], entered)
                    .map_or(0, |it| it.potential.max((!it.delays.is_empty()).into()));
                let kept = line.original.as_ref().filter(|original| original.text == line.text);
                let is_recipe = kept.map_or(is_hero && needs > 0, |original| original.is_recipe);
                if kept.is_none() {
                    sheet.potential = sheet.potential.max(needs);
                }
                let list = if is_recipe { &mut sheet.recipes } else { &mut sheet.actions };
                list.push(entered.clone());
            }
            actions.push(entered);
        }
        self.put_sheet(draft, &name, sheet);
        draft.borrow_from(campaign);
        Entered {
            name,
            name_fault,
            attributes: attributes.err(),
            belongings: belongings.err(),
            actions,
        }
    }

    fn put_sheet(&self, draft: &mut Draft, name: &str, sheet: Sheet) {
        let Source::Sheet(old) = &self.source else {
            return draft.document.sheets.0.push((name.to_owned(), sheet));
        };
        if old == name && draft.look_up(|layer| &layer.sheets, old) == Some(&sheet) {
            return;
        }
        draft.own_sheet(old).into_iter().for_each(|own| *own = sheet.clone());
        if let Some(index) = draft.document.index_of(List::Sheets, old) {
            draft.rename_entry(List::Sheets, index, name).expect("its name was checked");
        }
    }

    /// Returns the action's name. One that others have too is left as it is, beside a new one.
    fn enter_action(
        &self,
        line: &ActionLine,
        sheet: &str,
        (draft, campaign): (&mut Draft, &Draft),
        known: &Vocabulary,
        bearer: &Bearer,
    ) -> Result<String, Slip> {
        let original = line.original.as_ref();
        if let Some(original) = original.filter(|original| original.text == line.text) {
            return Ok(original.name.clone());
        } else if let Some(name) = known.actions.get(&line.text) {
            return Ok(name.clone());
        }
        let (name, mut action) = read_named(&line.text, known, bearer)?;
        let before = original.and_then(|it| action_named([draft, campaign], &it.name));
        action.about = before.map(|before| before.about.clone()).unwrap_or_default();
        let namesake = action_named([draft, campaign], name);
        let is_its_own = matches!(&self.source, Source::Sheet(old)
            if original.is_some_and(|it| fold(&it.name) == fold(name))
                && !draft.is_shared(old, List::Actions, name));
        let name = match namesake {
            Some(same) if *same == (Action { about: same.about.clone(), ..action.clone() }) => {
                return Ok(name.to_owned());
            }
            Some(_) if !is_its_own => {
                draft.unused_name(List::Actions, &format!("{name} ({sheet})"), campaign)
            }
            Some(_) | None => name.to_owned(),
        };
        match draft.document.actions.get_mut(&name) {
            Some(own) => *own = action,
            None => draft.document.actions.0.push((name.clone(), action)),
        }
        Ok(name)
    }
}

fn read_named<'a>(
    line: &'a str,
    known: &Vocabulary,
    bearer: &Bearer,
) -> Result<(&'a str, Action), Slip> {
    let is_a_name = |name: &str| !name.trim().is_empty() && name.trim().parse::<i64>().is_err();
    // A colon after a comma and a number is a row's.
    let named = line.split_once(':').filter(|(name, _)| name.rsplit(',').all(is_a_name));
    let Some((name, body)) = named else {
        let cause = match likeliest(line, known.actions.all()) {
            Some(meant) => format!("Did you mean {meant}? Or go on with a colon and what it does."),
            None => "A line is a name, a colon and what it does, such as “Bite: 1D6+1”.".to_owned(),
        };
        return Err(Slip { span: 0..line.find([',', ':']).unwrap_or(line.len()), cause });
    };
    let start = name.len() + 1;
    let action = known.read(body, bearer).map_err(|Slip { span, cause }| Slip {
        span: if span.is_empty() { 0..start } else { span.start + start..span.end + start },
        cause,
    })?;
    Ok((name.trim(), action))
}

fn read_attributes(line: &str, known: &Vocabulary) -> Result<Entries<i64>, Slip> {
    let mut cursor = Cursor::new(line, known);
    let mut bonuses = Entries::default();
    loop {
        cursor.skip_separators();
        if cursor.is_at_end() {
            return Ok(bonuses);
        }
        let name = cursor.name(&known.attributes);
        let name = name.ok_or_else(|| cursor.unknown("an attribute", known.attributes.all()))?;
        while cursor.mark(':') || cursor.mark('=') || cursor.mark('+') {}
        let bonus = cursor.any_number().ok_or_else(|| cursor.lacks("its bonus, such as 3"))?;
        bonuses.0.retain(|(other, _)| *other != name);
        bonuses.0.push((name, bonus));
    }
}

fn read_belongings(line: &str, known: &Vocabulary, sheet: &mut Sheet) -> Result<(), Slip> {
    let lists = [&known.gear, &known.items, &known.statuses];
    let had = [&mut sheet.equipped, &mut sheet.items, &mut sheet.traits].map(std::mem::take);
    let own = [&mut sheet.equipped, &mut sheet.items, &mut sheet.traits];
    let mut cursor = Cursor::new(line, known);
    loop {
        cursor.skip_separators();
        if cursor.is_at_end() {
            return Ok(());
        }
        let name = cursor.name(&known.belongings).ok_or_else(|| {
            cursor.unknown("a piece of gear, an item or a trait", known.belongings.all())
        })?;
        // A name that two lists have stays in the one that the sheet had it in.
        let kept = had.iter().position(|list| list.iter().any(|it| fold(it) == fold(&name)));
        let list = kept.or(lists.iter().position(|list| list.get(&name).is_some()));
        own[list.unwrap_or_default()].push(name);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::edit::{ENEMY_ROLES, HERO_ROLES};

    fn enter(quick: &QuickSheet, draft: &mut Draft) -> Entered {
        let known = Vocabulary::new(draft, &Draft::empty());
        quick.enter(draft, &Draft::empty(), &known)
    }

    fn opened(draft: &Draft, name: &str) -> QuickSheet {
        QuickSheet::of_sheet(draft, name, &Vocabulary::new(draft, &Draft::empty())).unwrap()
    }

    #[test]
    fn every_role_is_valid_in_either_library_with_or_without_a_type() {
        for (library, flux) in [(1, vec![]), (2, vec![Flux::Wava])] {
            let mut draft = Draft::open("toll-bridge".as_ref()).unwrap();
            draft.document.library = library;
            for role in HERO_ROLES.iter().chain(ENEMY_ROLES) {
                let mut quick = QuickSheet::of_role(role);
                quick.sheet.flux.clone_from(&flux);
                quick.follow_flux();
                let entered = enter(&quick, &mut draft);
                assert!(entered.is_whole() && entered.name == role.name, "{entered:?}");
                let mut names = entered.actions.iter().flatten().flatten();
                assert!(names.all(|name| !name.contains('(')), "{entered:?}");
            }
            assert!(draft.review().problems.is_empty(), "{:?}", draft.review().problems);
            let swing = draft.document.actions.get("Hew").unwrap();
            assert_eq!(swing.cost[0].flux(), flux.first().copied());
        }
    }

    #[test]
    fn a_sheet_that_is_opened_and_entered_stays_as_it_is() {
        let draft = Draft::blank();
        let known = Vocabulary::new(&draft, &Draft::empty());
        for name in draft.all_names(List::Sheets) {
            let mut after = draft.clone();
            let quick = QuickSheet::of_sheet(&draft, &name, &known).unwrap();
            assert!(quick.enter(&mut after, &Draft::empty(), &known).is_whole(), "{name}");
            assert_eq!(after.document, draft.document, "{name}");
        }
    }

    #[test]
    fn a_changed_line_changes_no_other_sheets_action() {
        let mut draft = Draft::blank();
        for dice in ["3D6", "4D6"] {
            let mut quick = opened(&draft, "Ember Knight");
            let line = &mut quick.actions[1].text;
            *line = line.replace("1D4+1", dice).replace("3D6", dice);
            assert!(enter(&quick, &mut draft).is_whole());
            assert_eq!(draft.document.names("actions"), ["Shield Bash (Ember Knight)"]);
            assert!(opened(&draft, "Ember Knight").actions[1].text.contains(dice));
        }
        assert!(opened(&draft, "Stone Warden").actions[1].text.contains("1D4+1"));
    }

    #[test]
    fn another_role_keeps_what_was_typed_and_a_taken_name_is_refused() {
        let mut quick = QuickSheet::of_role(&HERO_ROLES[0]);
        quick.name = "ember knight".to_owned();
        quick.actions[0].text = "Kick: 1D4".to_owned();
        quick.take_role(&HERO_ROLES[1]);
        let entered = enter(&quick, &mut Draft::blank());
        let names: Vec<_> = entered.actions.into_iter().flatten().flatten().collect();
        assert_eq!(names, ["Aimed Shot", "Low Shot", "Kick"]);
        assert!(entered.name_fault.unwrap().contains("is taken"));
    }
}
