//! What is worked out once and looked up after: each sheet's kit, and each action's exact odds
//! against each kind of target.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::{
    ai::{
        hashing::{Mixer, QuickMap, mix},
        worth::{harm_each_turn, threat},
    },
    battle::{Aim, Battle, Hit, Strike, Tenure, Unit},
    board::TerrainId,
    content::{ActionId, Area, DamageKind, Effect, Flux, FluxPool, Status, StatusId, Targets},
    dice::Distribution,
};

/// A table has at most this many steps of HP.
const MOST_STEPS: i64 = 128;
const MOST_TABLES: usize = 8_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Single,
    Burst(u32),
    Line,
    Cone,
}

/// An action, with distances in hexes.
#[derive(Clone, Copy, Debug)]
pub struct Weapon {
    pub action: ActionId,
    pub price: u32,
    pub typed: FluxPool,
    pub range: u32,
    pub shape: Shape,
    pub targets: Targets,
    pub is_friendly: bool,
    /// Only the engine can say whether it is ready: it has a cooldown, uses or a Concord.
    pub is_limited: bool,
    pub repeats: bool,
    pub shove: u32,
    /// It does more than a [`Table`] holds, so only the slow appraiser can price it.
    pub is_odd: bool,
    pub flux: Option<Flux>,
}

impl Weapon {
    /// How far from its user it can touch anybody.
    pub fn span(&self) -> u32 {
        self.range + if let Shape::Burst(radius) = self.shape { radius } else { 0 }
    }
}

/// A sheet in one of its phases.
#[derive(Clone, Debug)]
pub struct Kit {
    pub weapons: Vec<Weapon>,
    /// Its best attack and its farthest, each with how often a turn can bring it.
    pub arms: SmallVec<[(Weapon, f32); 2]>,
    /// Each attack, with how often a turn can bring it.
    attacks: Vec<(Weapon, f32)>,
    pub funds: f32,
    /// Roughly the HP that it can restore in a turn.
    pub healing: f32,
    pub span: u32,
    pub cheapest: u32,
    /// Roughly its damage in a turn.
    pub threat: f32,
    /// The best of its attacks' damage for the price.
    pub best_yield: f32,
    pub factors: [f32; 6],
}

impl Kit {
    fn new(battle: &Battle, unit: &Unit) -> Self {
        let (content, sheet, rules) = (battle.content(), battle.sheet(unit), battle.rules());
        let weapon = |&id: &ActionId| {
            let action = &content[id];
            let is_tabled = |effect| {
                matches!(
                    effect,
                    Effect::Damage(_)
                        | Effect::Heal(_)
                        | Effect::Status(..)
                        | Effect::Push(_)
                        | Effect::Pull(_)
                        | Effect::Note(_)
                        | Effect::Reveal
                        | Effect::Drain(_)
                )
            };
            let is_plain = (action.touches, action.moves, action.chain) == (None, None, None);
            Weapon {
                action: id,
                price: if sheet.is_hero() { action.cost.total() } else { action.timeslots },
                typed: if sheet.is_hero() { action.cost.typed } else { FluxPool::EMPTY },
                range: battle.range(id),
                shape: match action.area {
                    None => Shape::Single,
                    Some(Area::Burst(metres)) => Shape::Burst(rules.hexes(metres)),
                    Some(Area::Line) => Shape::Line,
                    Some(Area::Cone) => Shape::Cone,
                },
                targets: action.targets,
                is_friendly: action.is_friendly(),
                is_limited: action.cooldown > 0 || action.uses.is_some() || action.potential > 0,
                repeats: action.cooldown == 0
                    && action.delays.is_empty()
                    && action.uses != Some(1)
                    && (action.is_attack() || action.heals()),
                shove: battle.shoves(action.all_effects()).iter().map(|shove| shove.hexes).sum(),
                is_odd: !is_plain || !action.all_effects().all(is_tabled),
                flux: action.flux(),
            }
        };
        let weapons: Vec<_> = battle.actions(unit).iter().map(weapon).collect();
        let funds = battle.phase(unit).map_or(sheet.turn, |phase| phase.turn).funds();
        let funds =
            if sheet.is_hero() { funds } else { funds.saturating_add_signed(rules.timeslot_bonus) }
                as f32;
        let damage = |weapon: &Weapon| {
            content[weapon.action]
                .effects(1)
                .filter_map(Effect::damage)
                .map(|damage| content[damage.dice].mean().max(0.0) as f32)
                .sum::<f32>()
        };
        let times = |weapon: &Weapon| {
            let supply = |flux| {
                let placed = if sheet.flux.contains(&flux) {
                    funds * rules.affinity_share.approximately() as f32
                } else {
                    0.0
                };
                (placed + (funds - placed) / 6.0 + 0.3) / weapon.typed.count(flux) as f32
            };
            weapon
                .typed
                .types()
                .map(supply)
                .fold(funds / weapon.price as f32, f32::min)
                .min(if weapon.repeats { 40.0 } else { 1.0 })
        };
        let attacks = || weapons.iter().filter(|weapon| content[weapon.action].is_attack());
        let best =
            attacks().max_by(|a, b| (damage(a) * times(a)).total_cmp(&(damage(b) * times(b))));
        let farthest = attacks()
            .max_by_key(|weapon| weapon.span())
            .filter(|far| best.is_some_and(|best| far.span() > best.span()));
        let healing = |weapon: &Weapon| {
            let dice = content[weapon.action].effects(1).filter_map(Effect::healing);
            dice.map(|dice| content[dice].mean() as f32).sum::<f32>() * times(weapon)
        };
        Self {
            attacks: attacks().map(|weapon| (*weapon, times(weapon))).collect(),
            funds,
            healing: weapons.iter().map(healing).fold(0.0, f32::max),
            arms: best.into_iter().chain(farthest).map(|weapon| (*weapon, times(weapon))).collect(),
            span: weapons.iter().map(Weapon::span).max().unwrap_or(0),
            cheapest: weapons
                .iter()
                .map(
                    |weapon| {
                        if content[weapon.action].delays.is_empty() { weapon.price } else { 1 }
                    },
                )
                .min()
                .unwrap_or(u32::MAX),
            threat: threat(battle, unit) as f32,
            best_yield: attacks()
                .map(|weapon| damage(weapon) / weapon.price as f32)
                .fold(0.0, f32::max),
            factors: Flux::ALL
                .map(|flux| battle.factor(DamageKind::Typed(flux), unit).approximately() as f32),
            weapons,
        }
    }
}

/// One action's exact odds against one kind of target, with misses and Evade counted.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// For each step of the target's HP, the HP that it takes on average and the chance of all.
    wounds: Vec<[f32; 2]>,
    step: f32,
    /// What each status that it may give is worth against the target.
    pub statuses: SmallVec<[(StatusId, f32); 2]>,
    pub healing: f32,
    /// The chance that it breaks a Concord.
    pub upsets: f32,
}

impl Table {
    pub fn wound(&self, hp: f32) -> [f32; 2] {
        self.wounds[((hp / self.step + 0.5) as usize).clamp(1, self.wounds.len() - 1)]
    }

    fn new(battle: &Battle, user: &Unit, action: ActionId, target: &Unit, stance: Stance) -> Self {
        let (content, mut table, mut damage) =
            (battle.content(), Self::default(), Distribution::certain(0));
        let target = &Unit { hp: 1, ..target.clone() };
        let situation =
            battle.situation_given(user, action, stance.is_covered.then_some(TerrainId(0)), |_| {
                !stance.faces_taunter
            });
        let strike = Strike { user: user.id, from: user.hex, action, aim: Aim::Unit(target.id) };
        for (hit, chance) in
            Hit::odds(battle.hit_trial_with(user, action, &situation), &content[action])
        {
            let payload = battle.likely_payload(battle.payload(strike, hit), None);
            let lands = chance * battle.landing_chance(&payload, target);
            let means = payload
                .effects()
                .filter_map(Effect::damage)
                .map(|damage| content[damage.dice].mean());
            damage.mix(
                &battle
                    .damage_of(&payload, target)
                    .unwrap_or_else(|_| Distribution::certain(means.sum::<f64>().max(0.0) as i64)),
                lands,
            );
            let upsets = |effect| {
                matches!(effect, Effect::Push(_) | Effect::Pull(_))
                    || matches!(effect, Effect::Status(id, _) if id == content.dazed)
            };
            table.upsets += if payload.effects().any(upsets) { lands as f32 } else { 0.0 };
            for effect in payload.effects() {
                let sheet = battle.sheet(target);
                if let Effect::Heal(dice) = effect {
                    table.healing += (lands * content[dice].mean().max(0.0)) as f32;
                } else if let Effect::Status(id, turns) = effect
                    && !sheet.immune.contains(&id)
                    && !sheet.traits.contains(&id)
                {
                    let worth =
                        (lands * f64::from(turns.min(3)) * harm_each_turn(battle, id, target))
                            as f32;
                    match table.statuses.iter_mut().find(|listed| listed.0 == id) {
                        Some(listed) => listed.1 += worth,
                        None => table.statuses.push((id, worth)),
                    }
                }
            }
        }
        let most = damage.iter().next_back().map_or(0, |(amount, _)| amount);
        let step = most / MOST_STEPS + 1;
        let wound = |hp: i64| {
            let dealt =
                damage.iter().map(|(amount, chance)| amount.min(hp) as f64 * chance).sum::<f64>();
            [dealt as f32, damage.at_least(hp) as f32]
        };
        Self {
            wounds: (0..=most / step + 1).map(|index| wound(index * step)).collect(),
            step: step as f32,
            ..table
        }
    }
}

/// What the board adds to a hit roll.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stance {
    pub is_covered: bool,
    pub faces_taunter: bool,
}

/// A digest of `unit`'s sheet, its gear, and those of its statuses that `matter`.
#[inline]
fn condition(battle: &Battle, unit: &Unit, matter: impl Fn(&Status) -> bool) -> u64 {
    if unit.profile.statuses.is_empty() && unit.worn.is_none() {
        return mix(3, unit.sheet.0.into());
    }
    let statuses =
        unit.profile.statuses.iter().filter(|held| matter(&battle.content()[held.status]));
    let gear = unit.worn.iter().flatten().map(|gear| mix(2, gear.0.into()));
    let is_lasting = |tenure| u64::from(tenure == Tenure::Lasting);
    statuses
        .map(|held| {
            mix(
                1,
                u64::from(held.status.0) << 17
                    | u64::from(held.stacks) << 1
                    | is_lasting(held.tenure),
            )
        })
        .chain(gear)
        .fold(mix(3, unit.sheet.0.into()), u64::wrapping_add)
}

#[derive(Default)]
pub struct Tables {
    pub kits: Vec<Kit>,
    /// By sheet, then by phase.
    kit_numbers: Vec<SmallVec<[Option<usize>; 2]>>,
    /// For units whose statuses change their actions or factors, by a digest of all that.
    altered_kits: QuickMap<u64, usize>,
    pub tables: Vec<Table>,
    numbers: QuickMap<u64, usize>,
    /// By the user's kit, then by the target's.
    turn_damage: Vec<Vec<Option<f32>>>,
}

impl Tables {
    /// Keeps memory flat over any number of battles. It makes all numbers of tables stale.
    pub fn trim(&mut self) {
        if self.tables.len() > MOST_TABLES {
            self.tables.clear();
            self.numbers.clear();
        }
    }

    #[inline]
    pub fn kit(&mut self, battle: &Battle, unit: &Unit) -> usize {
        match self.kit_numbers.get(usize::from(unit.sheet.0)).map(SmallVec::as_slice) {
            Some(&[Some(only)]) if !unit.profile.is_altered() => only,
            _ => self.kit_of_phase(battle, unit),
        }
    }

    pub fn kit_of(&mut self, battle: &Battle, unit: &Unit) -> &Kit {
        let number = self.kit(battle, unit);
        &self.kits[number]
    }

    fn kit_of_phase(&mut self, battle: &Battle, unit: &Unit) -> usize {
        if self.kit_numbers.is_empty() {
            self.kit_numbers = battle
                .content()
                .sheets
                .iter()
                .map(|sheet| SmallVec::from_elem(None, sheet.phases.len() + 1))
                .collect();
        }
        let phase = battle.sheet(unit).phase_at(unit.hp).map_or(0, |phase| phase + 1);
        let add = || {
            self.kits.push(Kit::new(battle, &Unit { concord: None, ..unit.clone() }));
            self.kits.len() - 1
        };
        if !unit.profile.is_altered() {
            return *self.kit_numbers[usize::from(unit.sheet.0)][phase].get_or_insert_with(add);
        }
        let mut digest = Mixer::default();
        (unit.sheet, phase, battle.actions(unit), &unit.profile.resistances).hash(&mut digest);
        *self.altered_kits.entry(digest.finish()).or_insert_with(add)
    }

    /// What a turn of `user`'s best attacks does to `target` on average, going by their sheets.
    pub fn turn_damage(&mut self, battle: &Battle, user: &Unit, target: &Unit) -> f32 {
        let (kit, against) = (self.kit(battle, user), self.kit(battle, target));
        if let Some(&Some(known)) = self.turn_damage.get(kit).and_then(|row| row.get(against)) {
            return known;
        }
        let [user, target] = [user, target].map(|unit| battle.unaffected(unit));
        // Each attack's damage for a die or a timeslot, and how many of those it can take.
        let mut yields = Vec::new();
        for (weapon, times) in self.kits[kit].attacks.clone() {
            let table = self.table(battle, &user, weapon.action, &target, Stance::default());
            let price = weapon.price.max(1) as f32;
            yields.push((self.tables[table].wound(f32::MAX)[0] / price, times * price));
        }
        yields.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut funds, mut damage) = (self.kits[kit].funds, 0.0);
        for (each, most) in yields {
            (damage, funds) = (damage + each * most.min(funds), funds - most.min(funds));
        }
        self.turn_damage.resize(self.kits.len(), Vec::new());
        self.turn_damage[kit].resize(self.kits.len(), None);
        self.turn_damage[kit][against] = Some(damage);
        damage
    }

    pub fn table(
        &mut self,
        battle: &Battle,
        user: &Unit,
        action: ActionId,
        target: &Unit,
        stance: Stance,
    ) -> usize {
        let aim = condition(battle, user, |status| {
            status.situation != 0 || status.situation_against_others != 0
        });
        let guard = condition(battle, target, |status| {
            status.defense != 0 || status.evade != 0 || !status.resists.is_empty()
        });
        let key = mix(
            mix(aim, guard),
            u64::from(action.0) << 2
                | u64::from(stance.is_covered) << 1
                | u64::from(stance.faces_taunter),
        );
        *self.numbers.entry(key).or_insert_with(|| {
            self.tables.push(Table::new(battle, user, action, target, stance));
            self.tables.len() - 1
        })
    }
}
