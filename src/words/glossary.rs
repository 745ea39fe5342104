//! The game's terms, each in a sentence or two.

pub struct Term {
    /// The first is its name, and the rest are other forms. One with a capital needs it.
    pub forms: &'static [&'static str],
    pub meaning: &'static str,
}

macro_rules! terms {
    ($($($form:literal)|+: $meaning:literal;)+) => {
        &[$(Term { forms: &[$($form),+], meaning: $meaning }),+]
    };
}

pub const GLOSSARY: &[Term] = terms! {
    "Affinity" | "Affinities": "A hero's own Flux type. Some of each Focus is placed as this type instead of rolled.";
    "ambush" | "ambushed": "Whoever is ambushed loses their first turn.";
    "attribute" | "Attribute Category" | "Body" | "Might" | "Agility" | "Brain" | "Wits" | "Accuracy" | "Mind" | "Will" | "Presence": "A number that a roll uses. Body holds Might and Agility, Brain holds Wits and Accuracy, and Mind holds Will and Presence.";
    "aura": "A status that a conscious unit gives to the allies or the foes who are near it and in its sight.";
    "bearer": "Whoever has the status or trait.";
    "Bonus die" | "Bonus dice" | "Penalty die" | "Penalty dice": "In Fantasy Crux, another tens die for a D100. A Bonus die keeps the better reading, and a Penalty die the worse.";
    "burst": "An area of everything within so many metres of a hex. An attack's area hurts allies too.";
    "careless": "Play that goes for whoever is nearest and ignores danger, as a tired group might.";
    "concealed": "Foes can't see or target it until it acts, is bumped into or is revealed.";
    "Concord": "The Flux that is woven into a spell. A delayed one is paid over several turns, and breaks on a missed step, a push or being Dazed.";
    "cone": "An area that widens from the user in one of six directions. An attack's area hurts allies too.";
    "cooldown": "The turns that must pass before an action can be used again.";
    "cover": "Takes Situation from an attack on whoever is in a thicket or behind a low wall. It doesn't count from a neighbouring hex, or against an area.";
    "Crit" | "Critical": "The best roll there is. Every row of the Hit Table applies, and by default Defense doesn't count.";
    "Defense": "Taken off the damage of each hit, after the Flux Table.";
    "Difficulty": "The total that a check must reach: 10 is Easy, 15 Average, 20 Hard and 25 Extreme.";
    "drain": "The user heals a share of the HP that its damage took.";
    "Evade" | "evades" | "evaded": "A target that rolls this or less on a D20 escapes a hit altogether.";
    "Fail": "Falling short on a pushed check. It has a cost, and the goal can't be tried again.";
    "flies" | "flight" | "flier": "A flier crosses any hex that doesn't block sight for 1 Speed, and terrain does nothing for it or to it.";
    "Flux Table" | "very effective" | "resisted" | "weak to" | "resists": "How one Flux type fares against another. By default damage is doubled, halved or left as it is.";
    "Flux": "The dice that heroes pay with. Each is of one of six types, and any die can buy Speed.";
    "Fluxmancing": "Casting with Flux: from a recipe, or improvised, with a check for each type.";
    "Focus": "How many Flux dice a hero gets at the start of each turn.";
    "foretold": "An event of a later round that everybody knows to be coming.";
    "fudge" | "fudged": "To change a roll in secret, before it counts. Only a GM may.";
    "Fumble": "The worst roll there is. By default it also takes the rest of the unit's turn.";
    "Hero Point": "In Fantasy Crux, spent to roll a failed test again.";
    "Hesitation": "A check that falls short the first time. Nothing happens, and it may be pushed.";
    "high ground" | "low ground": "An attack gains as much Situation as its own hex is higher than its target's. It doesn't count for an area.";
    "Hit Table": "An action's results by roll. Every row that the total reaches applies, so a high roll gets them all.";
    "HP": "Hit points. At 0 a unit is unconscious until it is healed.";
    "improvise" | "improvising" | "deed": "Anything that isn't on a card: shoving, toppling, talking, items or raw Flux. It has a price in dice, and a check decides.";
    "initiative" | "initiator": "Parties roll a D20 for the order of turns. The one that started the fight goes first.";
    "intent": "A kind of deed that the referee knows how to rule on.";
    "Ivris": "Fire, one of the six Flux types. It sets oil and thickets alight.";
    "Wava": "Water, one of the six Flux types. It puts out fire.";
    "Voltik": "Lightning, one of the six Flux types. It runs through shallows.";
    "Fenil": "Earth, one of the six Flux types.";
    "Nirum": "Dark, one of the six Flux types.";
    "Lumir": "Light, one of the six Flux types.";
    "knock out": "To bring a unit to 0 HP, or over an edge.";
    "phase": "How a boss changes below a share of its HP.";
    "Physical": "Damage of no Flux type, which the Flux Table leaves as it is.";
    "Potential": "How demanding a recipe a character can cast.";
    "prop": "A thing on the board that deeds can be tried on, such as a pillar or a barrel.";
    "push" | "pushes" | "pushed": "On a check: to try again after a Hesitation, at the risk of a Fail. On a unit: to shove it away.";
    "reaction" | "react with": "An action that is used out of turn. A unit has one from each of its turns to the next, and a hero pays for it with stored dice. Terrain reacts too, to Flux.";
    "recipe": "A spell that is known by heart, and used as any other action.";
    "referee": "Stands in for the GM, and gives each deed its price and Difficulty.";
    "round": "One turn for each party.";
    "saving throw" | "save at": "A check that the unit affected makes at once, with one result for failing and another for passing.";
    "seed": "The number that all the dice follow from. The same seed and the same play give the same battle.";
    "temporary HP" | "shield of": "A shield takes damage first, after Defense. Of two shields, the larger stays.";
    "Situation": "What circumstances add to a roll or take from it, normally within 5 either way.";
    "Speed": "The metres that a unit can move in a turn, split as it likes. A hero can buy more with dice.";
    "stacks": "Each time that such a status is gained, its numbers count once more. A cure ends them all.";
    "status" | "statuses" | "trait": "Changes a unit's numbers for some turns. A trait is one that never ends.";
    "storage" | "store" | "stored": "Dice that a hero keeps for the next turn, by default up to half their Focus. The rest are lost.";
    "temperament" | "skirmisher" | "artillery" | "coward": "How the AI plays a sheet: a brute charges, a skirmisher picks off the weak, artillery keeps its range, support helps, a guard holds its post and a coward runs when hurt.";
    "tier": "How well a Success went. Each full 5 above the Difficulty adds one, up to 3.";
    "timeslot": "What enemies pay with instead of dice. They get so many each turn, and none carry over.";
    "trigger": "A status's answer to a moment of the battle, such as being hit. Its damage ignores Defense and Evade.";
};

/// The longest term in `text` that covers the byte at `offset`, with its place.
pub fn term_at(text: &str, offset: usize) -> Option<(&'static Term, std::ops::Range<usize>)> {
    let is_letter = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
    let found = |term: &'static Term, form: &'static str| {
        (offset.saturating_sub(form.len())..=offset).find_map(|start| {
            let written = text.get(start..start + form.len())?;
            // A heading may be all capitals, and a sentence may begin with any word.
            let is_same = written == form
                || written == form.to_uppercase()
                || written == super::describe::sentence(form);
            let end = start
                + form.len()
                + usize::from(text[start + form.len()..].starts_with(['s', 'S']));
            let is_whole = !is_letter(text[..start].chars().next_back())
                && !is_letter(text[end..].chars().next());
            (is_same && is_whole && offset < end).then_some((term, start..end))
        })
    };
    GLOSSARY
        .iter()
        .flat_map(|term| term.forms.iter().filter_map(move |form| found(term, form)))
        .max_by_key(|(_, place)| place.len())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_longest_whole_term_under_the_pointer_is_found() {
        let text = "é the Flux Table, 3 TIMESLOTS, recover, I will";
        let name_at =
            |word| super::term_at(text, text.find(word).unwrap()).map(|(term, _)| term.forms[0]);
        assert_eq!(
            ["lux", "SLOTS", "cover", "will", "é"].map(name_at),
            [Some("Flux Table"), Some("timeslot"), None, None, None]
        );
    }
}
