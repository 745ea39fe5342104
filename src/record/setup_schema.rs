//! The written form of a resolved scenario, which a feed carries. A record holds the scenario's
//! text instead, so none of these names is stored.

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    ids::plain,
    wire::{self, Names, Read, Wire, fields, variants},
};
// The declarations of switches and effects name their types, and a new one needs no line here.
use crate::{
    battle::Audience,
    board::{Board, Cover, Ground, TerrainId},
    content::*,
    dice::{DiceExpr, System},
};

macro_rules! effect {
    ($($(#[doc = $about:literal])* $name:literal $variant:ident
        $({ $($key:literal $field:ident: $field_type:ty),+ })?
        $(($($item_key:literal $item:ident: $item_type:ty),+))?,
    )+) => {
        variants! {
            Effect { $($name: $variant $({ $($key: $field),+ })? $(($($item_key: $item),+))?),+ }
        }
    };
}
with_effects!(effect);

variants! {
    Condition {
        "has": Has("who": who, "status": status),
        "below": Below("who": who, "share": share),
        "took": Took("who": who, "kind": kind),
        "allies_beside": AlliesBeside("count": count),
        "chance": Chance("share": share),
        "not": Not("condition": condition),
        "all": All("conditions": conditions),
    }
    Scope {
        "target": Target, "actor": Actor, "connected": Connected, "linked": Linked,
        "burst": Burst("metres": metres), "around": Around("metres": metres),
        "beyond": Beyond("metres": metres), "across": Across("metres": metres),
        "foes": Foes("metres": metres), "allies": Allies("metres": metres),
    }
    On {
        "foe": Foe, "ally": Ally, "own": Own, "hex": Hex, "gear": Gear,
        "terrain": Terrain("kinds": kinds),
    }
    Check {
        "routine": Routine,
        "difficulty": Difficulty("difficulty": difficulty),
        "opposed": Opposed("attribute": attribute),
        "ranked": Ranked("attribute": attribute),
        "fluxmancing": Fluxmancing("difficulty": difficulty),
    }
    Response { "outcome": Outcome("outcome": outcome), "reaction": Reaction("action": action) }
    Turn { "focus": Focus("dice": dice), "timeslots": Timeslots("timeslots": timeslots) }
    Area { "burst": Burst("metres": metres), "line": Line, "cone": Cone }
    Cover { "none": None, "inside": Inside, "behind": Behind }
    Objective {
        "defeat": Defeat("unit": unit),
        "protect": Protect("unit": unit),
        "reach": Reach("places": places),
        "hold_out": HoldOut("round": round),
    }
    Bend {
        "forced": Forced { "flux": flux, "dice": dice },
        "rerolled": Rerolled { "flux": flux, "every": every },
        "converting": Converting { "from": from, "to": to },
    }
    Cue {
        "round": Round { "first": first, "every": every },
        "goes_down": GoesDown("unit": unit),
        "surrenders": Surrenders("unit": unit),
        "below": Below("unit": unit, "share": share),
        "enters": Enters("party": party, "places": places),
        "becomes": Becomes("at": at, "terrain": terrain),
    }
    Development {
        "at": At("places": places, "effects": effects),
        "on": On("unit": unit, "effects": effects),
        "arrive": Arrive("group": group),
        "win": Win("team": team),
        "draw": Draw,
    }
    Audience { "gm": Gm, "team": Team("team": team), "players": Players("parties": parties) }
}

fields! {
    Content {
        "sheets": sheets, "actions": actions, "gear": gear, "statuses": statuses,
        "terrain": terrain, "intents": intents, "attributes": attributes, "dice": dice,
        "notes": notes, "conditionals": conditionals, "saves": saves, "unexplored": unexplored,
        "dazed": dazed, "stock_dice": stock_dice, "flux_categories": flux_categories,
    }
    Sheet {
        "name": name, "about": about, "icon": icon, "figure": figure, "picture": picture,
        "temperament": temperament, "turn": turn, "hp": hp, "speed": speed, "defense": defense,
        "evade": evade, "flux": flux, "attributes": attributes, "scores": scores,
        "skills": skills, "equipped": equipped, "actions": actions, "traits": traits,
        "immune": immune, "immune_to_pushes": immune_to_pushes,
        "immune_to_intents": immune_to_intents, "carried": carried, "items": items,
        "potential": potential, "reactions": reactions, "phases": phases,
    }
    Phase {
        "name": name, "below": below, "actions": actions, "turn": turn, "traits": traits,
        "outcome": outcome,
    }
    Gear {
        "name": name, "about": about, "slot": slot, "flux": flux, "defense": defense,
        "evade": evade, "situation": situation, "statuses": statuses,
    }
    Action {
        "name": name, "about": about, "cost": cost, "timeslots": timeslots, "range": range,
        "targets": targets, "area": area, "attribute": attribute, "hit_table": hit_table,
        "cooldown": cooldown, "uses": uses, "potential": potential, "delays": delays,
        "automatic": automatic, "user": user, "extra": extra, "touches": touches, "moves": moves,
        "chain": chain, "possible": possible,
    }
    Cost { "typed": typed, "any": any }
    Row { "number": number, "effects": effects }
    Extra { "most": most, "effects": effects }
    Chain { "times": times, "jump": jump }
    Status {
        "name": name, "about": about, "icon": icon, "damage": damage, "immobile": immobile,
        "halves_speed": halves_speed, "speed": speed, "focus": focus, "timeslots": timeslots,
        "defense": defense, "evade": evade, "ends_on_evade": ends_on_evade,
        "situation": situation, "situation_against_others": situation_against_others,
        "daunts": daunts, "triggers": triggers, "grants": grants, "forbids": forbids,
        "ends_with_giver": ends_with_giver, "aura": aura, "flying": flying, "resists": resists,
        "stacks": stacks,
    }
    Aura { "side": side, "radius": radius, "status": status }
    Trigger {
        "when": when, "within": within, "uses": uses, "condition": condition, "response": response,
    }
    Terrain {
        "name": name, "look": look, "ground": ground, "fall": fall, "damage": damage,
        "ends": ends, "inflicts": inflicts, "reacts": reacts, "chains": chains,
        "conducts": conducts, "spreads": spreads, "fades": fades, "is_prop": is_prop,
        "situation": situation, "breakable": breakable,
    }
    Ground { "cost": cost, "blocks_sight": blocks_sight, "cover": cover }
    Breakable { "hp": hp, "defense": defense, "becomes": becomes, "outcome": outcome }
    Intent {
        "name": name, "about": about, "on": on, "reach": reach, "price": price, "check": check,
        "suits": suits, "stretch": stretch, "flux": flux, "weakened": weakened,
        "is_talk": is_talk, "is_for_anyone": is_for_anyone, "is_evadable": is_evadable,
        "is_item": is_item, "tiers": tiers, "fail": fail, "fumble": fumble, "power": power,
        "riders": riders,
    }
    Attribute { "name": name, "category": category }
    Conditional { "condition": condition, "effects": effects }
    Save { "attribute": attribute, "difficulty": difficulty, "failed": failed, "passed": passed }
    Party {
        "name": name, "team": team, "control": control, "initiator": initiator,
        "ambushed": ambushed,
    }
    Placement {
        "name": name, "sheet": sheet, "party": party, "at": at, "hp": hp, "statuses": statuses,
        "spent": spent, "ambushed": ambushed, "concealed": concealed, "arrives": arrives,
        "group": group, "hero_points_spent": hero_points_spent,
    }
    Environment { "bend": bend, "centres": centres, "radius": radius }
    Happening { "name": name, "when": when, "foretold": foretold, "say": say, "then": then }
}

fn from_json<T: DeserializeOwned>(value: &Value) -> Read<T> {
    T::deserialize(value).map_err(|error| error.to_string())
}

/// For words that are written as a scenario file has them.
macro_rules! keywords {
    ($($type:ty),+) => {$(
        plain!($type);

        impl Wire for $type {
            fn write(&self, _: &Setup) -> Value {
                json!(self)
            }

            fn read(value: &Value, _: &Names<'_>) -> Read<Self> {
                from_json(value)
            }
        }
    )+};
}
keywords!(Icon, Look, Theme, Temperament, Targets, Approach, Side, Who, Moment, Appearance);

macro_rules! arrays {
    ($($type:ty),+) => {$(
        impl Wire for $type {
            fn write(&self, setup: &Setup) -> Value {
                self.iter().map(|item| item.write(setup)).collect()
            }

            fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
                let items = Self::try_from(Vec::read(value, names)?);
                items.or_else(|_| wire::unexpected(value, "a list of another length"))
            }
        }
    )+};
}
arrays!([Consequences; 3], [AttributeId; 6], [Fraction; 6], [[Fraction; 6]; 6]);

impl<T: Wire> Wire for Box<T> {
    fn write(&self, setup: &Setup) -> Value {
        T::write(self, setup)
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        T::read(value, names).map(Self::new)
    }
}

impl Wire for Fraction {
    fn write(&self, _: &Setup) -> Value {
        json!([self.numerator, self.denominator])
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        match <(u64, u64)>::read(value, names)? {
            (_, 0) => wire::unexpected(value, "a fraction"),
            (numerator, denominator) => Ok(Self::new(numerator.into(), denominator.into())),
        }
    }
}

plain!(DiceExpr);

impl Wire for DiceExpr {
    fn write(&self, _: &Setup) -> Value {
        json!(self.to_string())
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        String::read(value, names)?.parse().or_else(|_| wire::unexpected(value, "dice"))
    }
}

impl Wire for FluxTable {
    fn write(&self, setup: &Setup) -> Value {
        let row = |attack| Flux::ALL.map(|flux| self.factor(DamageKind::Typed(attack), &[flux]));
        Flux::ALL.map(row).write(setup)
    }

    fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
        let factors = <[[Fraction; 6]; 6]>::read(value, names)?;
        let is_in_range = |factor: &Fraction| {
            Self::FINEST.is_multiple_of(factor.denominator)
                && factor.numerator <= Self::LARGEST * factor.denominator
        };
        match factors.as_flattened().iter().all(is_in_range) {
            true => Ok(Self::new(factors)),
            false => wire::unexpected(value, "a Flux Table"),
        }
    }
}

/// The value of a switch.
trait Setting: Sized {
    fn write_setting(&self, setup: &Setup) -> Value;
    fn read_setting(value: &Value, names: &Names<'_>) -> Read<Self>;
}

impl<T: Keyword + Serialize + DeserializeOwned> Setting for T {
    fn write_setting(&self, _: &Setup) -> Value {
        json!(self)
    }

    fn read_setting(value: &Value, _: &Names<'_>) -> Read<Self> {
        from_json(value)
    }
}

macro_rules! settings {
    ($($type:ty),+) => {$(
        impl Setting for $type {
            fn write_setting(&self, setup: &Setup) -> Value {
                Wire::write(self, setup)
            }

            fn read_setting(value: &Value, names: &Names<'_>) -> Read<Self> {
                Wire::read(value, names)
            }
        }
    )+};
}
settings!(bool, u32, i32, Fraction);

macro_rules! written_rules {
    ($($group:literal {$(
        $(#[doc = $about:literal])+
        $source:ident $key:ident $name:literal: $type:ty $([$range:expr])? = $default:expr
        $(, $system:ident => $there:expr)*;
    )+})+) => {
        impl Wire for Rules {
            fn write(&self, setup: &Setup) -> Value {
                wire::object([
                    $($((stringify!($key), Setting::write_setting(&self.$key, setup)),)+)+
                    ("flux_table", self.flux_table.write(setup)),
                ])
            }

            fn read(value: &Value, names: &Names<'_>) -> Read<Self> {
                Ok(Self {
                    $($($key: <$type as Setting>::read_setting(&value[stringify!($key)], names)
                        $(.and_then(|number| match ($range).contains(&number) {
                            true => Ok(number),
                            false => wire::unexpected(&json!(number), "a number in range"),
                        }))?
                        .map_err(|fault| format!("{}: {fault}", stringify!($key)))?,)+)+
                    flux_table: wire::field(value, "flux_table", names)?,
                })
            }
        }
    };
}
with_switches!(written_rules);

/// All of a setup but its content, which changes less often and is written apart.
pub fn write_scene(setup: &Setup) -> Value {
    let Setup {
        name,
        briefing,
        notes,
        theme,
        // Its path and its unexplored parts are the GM's secrets.
        picture: _,
        rules,
        content: _,
        board,
        parties,
        placements,
        objectives,
        environment,
        links,
        happenings,
        groups,
    } = setup;
    let kinds: Vec<u16> = board.kinds().map(|kind| kind.0).collect();
    wire::object([
        ("name", json!(name)),
        ("briefing", json!(briefing)),
        ("notes", json!(notes)),
        ("theme", theme.write(setup)),
        ("rules", rules.write(setup)),
        ("map", kinds.chunks(board.columns().max(1) as usize).collect()),
        ("parties", parties.write(setup)),
        ("units", placements.write(setup)),
        ("objectives", objectives.write(setup)),
        ("environment", environment.write(setup)),
        ("links", links.write(setup)),
        ("events", happenings.write(setup)),
        ("groups", groups.write(setup)),
    ])
}

fn read_board(value: &Value, content: &Content) -> Read<Board> {
    let rows: Vec<Vec<u16>> = from_json(value)?;
    let columns = rows.first().map_or(0, Vec::len);
    let cell =
        |&kind: &u16| Some((TerrainId(kind), content.terrain.get(usize::from(kind))?.ground));
    match rows.iter().flatten().map(cell).collect() {
        Some(cells) if rows.iter().all(|row| row.len() == columns) => {
            Ok(Board::new(columns, cells))
        }
        _ => wire::unexpected(value, "rows of terrain of one length"),
    }
}

pub fn read_setup(scene: &Value, written_content: &Value) -> Read<Setup> {
    let mut names = Names::in_content(written_content);
    let content = Content::read(written_content, &names)?;
    let board = read_board(&scene["map"], &content)?;
    let count = |key: &str| scene[key].as_array().map_or(0, Vec::len);
    names.board = Some(&board);
    names.parties = count("parties");
    names.teams = count("parties");
    names.units = count("units");
    names.groups = count("groups");
    Ok(Setup {
        name: wire::field(scene, "name", &names)?,
        briefing: wire::field(scene, "briefing", &names)?,
        notes: wire::field(scene, "notes", &names)?,
        theme: wire::field(scene, "theme", &names)?,
        picture: None,
        rules: wire::field(scene, "rules", &names)?,
        parties: wire::field(scene, "parties", &names)?,
        placements: wire::field(scene, "units", &names)?,
        objectives: wire::field(scene, "objectives", &names)?,
        environment: wire::field(scene, "environment", &names)?,
        links: wire::field(scene, "links", &names)?,
        happenings: wire::field(scene, "events", &names)?,
        groups: wire::field(scene, "groups", &names)?,
        content,
        board: Arc::new(board),
    })
}
