//! The quick sheet, and an action's line.

use super::*;
use crate::{
    content::Flux,
    scenario::format::{Area, Turn},
};

/// Counts what a person does. A step is a click, or filling in a field and leaving it.
struct Counted {
    screen: Screen,
    steps: usize,
}

impl Counted {
    fn press(&mut self, label: &str) {
        self.screen.press(label);
        self.steps += 1;
    }

    /// Types into whatever has the keyboard, which must be `field`.
    #[track_caller]
    fn fill(&mut self, field: &str, text: &str, key: Key) {
        let focused = self.screen.query_all_by_label(field).any(|node| node.is_focused());
        assert!(focused, "{field} doesn't have the keyboard");
        self.screen.event(Event::Text(text.to_owned()));
        self.screen.run_steps(2);
        self.screen.key_press(key);
        self.screen.run_steps(4);
        self.steps += 1;
    }

    /// The same for a field that Tab doesn't lead straight to.
    fn fill_at(&mut self, field: &str, text: &str, key: Key) {
        self.screen.get_by_label(field).focus();
        self.screen.run_steps(3);
        self.fill(field, text, key);
    }
}

#[test]
fn a_hero_with_nothing_left_as_its_role_has_it_takes_fifteen_steps() {
    let folder = tempfile::tempdir().unwrap();
    let mut gm = Counted { screen: screen(folder.path(), Start::Blank), steps: 0 };
    gm.press("New hero");
    gm.press("Ranger");
    gm.fill("Its name", "Wren", Key::Tab);
    for (field, number) in
        [("Focus", "7"), ("HP", "23"), ("Speed", "6"), ("Defense", "1"), ("Evade", "3")]
    {
        gm.fill(field, number, Key::Tab);
    }
    gm.press("Affinity Wava");
    gm.fill_at("Attributes", "body 2, brain 3, accuracy +5, will -1", Key::Enter);
    gm.fill_at("Has", "felt boots, healing draught, thorns", Key::Enter);
    gm.fill_at("Action 1", "Rime Arrow: wava any, 8 m, 9: 1d8 water, 16: slowed 2", Key::Enter);
    gm.fill("Action 2", "Hail: wava 2 any, hex 6 m, burst 1, recipe, 2d4 wava", Key::Enter);
    gm.fill("Action 3", "sling", Key::Enter);
    gm.screen.expect("6 m · burst 1 m · Accuracy").expect("Slowed 2").expect("85%");
    gm.press("Add to the map");
    assert_eq!(gm.steps, 15);

    let editor = editor(&gm.screen);
    let document = &editor.draft.document;
    let wren = document.sheets.get("Wren").unwrap();
    assert_eq!((wren.turn, &wren.flux[..]), (Turn::Focus(7), &[Flux::Wava][..]));
    assert_eq!([wren.hp, wren.speed, wren.defense, wren.evade], [23, 6, 1, 3]);
    assert_eq!(["Accuracy", "Will"].map(|it| wren.attributes.get(it)), [Some(&5), Some(&-1)]);
    let has = [&wren.equipped, &wren.items, &wren.traits, &wren.actions, &wren.recipes];
    assert_eq!(
        has.map(|names| names.join(", ")),
        ["Felt Boots", "Healing Draught", "Thorns", "Rime Arrow, Sling", "Hail"]
    );
    assert_eq!(document.actions.get("Hail").unwrap().area, Some(Area::Burst(1)));
    assert_eq!(document.parties[0].units[0].sheet, "Wren");
    assert!(editor.review.has_sound_content());
}

#[test]
fn a_line_that_is_wrong_says_why_and_nothing_is_added_or_lost() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(folder.path(), Start::Blank);
    retype(screen.press("New monster"), "Action 1", "Bite: 1D6, Burnign 2");
    screen.expect("“Burnign” isn't").expect("Did you mean Burning?").press("Add to the map");
    retype(&mut screen, "Action 1", "Bite: burst 1, chain 2, 1D6");
    screen.expect("is a chain").press("Add to the map");
    (0..2).for_each(|_| screen.key_press(Key::Escape));
    screen.run_steps(4);
    screen.expect("A new monster").press("Cancel");
    assert_eq!(editor(&screen).draft.document, Draft::blank().document);
}

#[test]
fn a_sheet_and_an_action_are_changed_through_their_lines() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = screen(folder.path(), short_battle());
    open(&mut screen, entry(List::Sheets, "Ember Knight")).press("Quick edit");
    let line = screen.get_by_label("Action 2").value().unwrap();
    assert_eq!(line, "Shield Bash: cost Any Any, adjacent, Body, 9: 1D4+1 Physical, 15: push 1 m");
    retype(&mut screen, "Action 2", &line.replace("push 1", "push 3"));
    screen.press("Done").press("Shield Bash (Ember Knight)");
    assert!(screen.get_by_label("The action as a line").value().unwrap().ends_with("push 3 m"));
    retype(&mut screen, "The action as a line", "any, cone 2 m, body, 2d6 fier");
    screen.expect("Did you mean fire?");
    retype(&mut screen, "The action as a line", "any, cone 2 m, body, 2d6 fire");
    let actions = &editor(&screen).draft.document.actions;
    let bash = actions.get("Shield Bash (Ember Knight)").unwrap();
    assert_eq!((bash.area, bash.range, bash.about.is_empty()), (Some(Area::Cone), 2, false));
    assert!(editor(&screen).review.problems.is_empty());
}
