//! The six kinds of Flux, handfuls of Flux dice, costs, and the Flux Table.

use std::{fmt, ops};

use serde::{Deserialize, Serialize};

use super::{Fraction, gcd};

/// In the order of a Focus die's faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Flux {
    Ivris,
    Wava,
    Voltik,
    Fenil,
    Nirum,
    Lumir,
}
super::any_case!(Flux);

impl Flux {
    pub const ALL: [Self; 6] =
        [Self::Ivris, Self::Wava, Self::Voltik, Self::Fenil, Self::Nirum, Self::Lumir];

    pub fn from_face(face: u16) -> Self {
        Self::ALL[usize::from(face) - 1]
    }

    pub fn name(self) -> &'static str {
        ["Ivris", "Wava", "Voltik", "Fenil", "Nirum", "Lumir"][self as usize]
    }

    pub fn element(self) -> &'static str {
        ["fire", "water", "lightning", "earth", "dark", "light"][self as usize]
    }
}

impl fmt::Display for Flux {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DamageKind {
    Physical,
    Typed(Flux),
}

impl DamageKind {
    pub fn flux(self) -> Option<Flux> {
        match self {
            Self::Physical => None,
            Self::Typed(flux) => Some(flux),
        }
    }
}

impl fmt::Display for DamageKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.flux().map_or("Physical", Flux::name))
    }
}

/// A set of kinds of damage, with a bit for Physical and then one for each Flux type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DamageKinds(u8);

impl DamageKinds {
    fn bit(kind: DamageKind) -> u8 {
        kind.flux().map_or(1, |flux| 2 << flux as u8)
    }

    pub fn contains(self, kind: DamageKind) -> bool {
        self.0 & Self::bit(kind) != 0
    }

    pub fn insert(&mut self, kind: DamageKind) {
        self.0 |= Self::bit(kind);
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = DamageKind> {
        let all = std::iter::once(DamageKind::Physical).chain(Flux::ALL.map(DamageKind::Typed));
        all.filter(move |&kind| self.contains(kind))
    }
}

/// Some Flux dice, counted by type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FluxPool([u8; 6]);

impl FluxPool {
    /// `count` of these dice, each of the type that there is then most of.
    pub fn most_plentiful(self, count: u32) -> Self {
        let mut left = self;
        for _ in 0..count {
            left.types()
                .max_by_key(|&flux| left.count(flux))
                .into_iter()
                .for_each(|it| left = left - it);
        }
        self - left
    }

    pub const EMPTY: Self = Self([0; 6]);

    pub fn total(self) -> u32 {
        self.0.iter().map(|&count| u32::from(count)).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn count(self, flux: Flux) -> u32 {
        self.0[flux as usize].into()
    }

    pub fn holds(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// The dice that both have.
    pub fn shared_with(self, other: Self) -> Self {
        self - (self - other)
    }

    /// Each type that is there, once.
    pub fn types(self) -> impl Iterator<Item = Flux> + Clone {
        Flux::ALL.into_iter().filter(move |&flux| self.count(flux) > 0)
    }

    /// One item for each die, by type.
    pub fn dice(self) -> impl Iterator<Item = Flux> + Clone {
        Flux::ALL.into_iter().flat_map(move |f| std::iter::repeat_n(f, self.count(f) as usize))
    }
}

impl From<Flux> for FluxPool {
    fn from(flux: Flux) -> Self {
        let mut pool = Self::EMPTY;
        pool.0[flux as usize] = 1;
        pool
    }
}

impl FromIterator<Flux> for FluxPool {
    fn from_iter<I: IntoIterator<Item = Flux>>(dice: I) -> Self {
        dice.into_iter().fold(Self::EMPTY, |pool, flux| pool + flux)
    }
}

impl<T: Into<Self>> ops::Add<T> for FluxPool {
    type Output = Self;

    fn add(self, other: T) -> Self {
        let other = other.into();
        Self(std::array::from_fn(|index| self.0[index].saturating_add(other.0[index])))
    }
}

/// Takes away as many of the other's dice as are there.
impl<T: Into<Self>> ops::Sub<T> for FluxPool {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        let other = other.into();
        Self(std::array::from_fn(|index| self.0[index].saturating_sub(other.0[index])))
    }
}

impl fmt::Display for FluxPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("nothing");
        }
        let parts: Vec<_> =
            self.types().map(|flux| format!("{} {flux}", self.count(flux))).collect();
        f.write_str(&parts.join(", "))
    }
}

/// The dice that an action asks of a hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub typed: FluxPool,
    pub any: u32,
}

impl Cost {
    pub fn total(self) -> u32 {
        self.typed.total() + self.any
    }

    /// What `pool` lacks to pay this.
    pub fn shortfall(self, pool: FluxPool) -> Self {
        Self { typed: self.typed - pool, any: self.any.saturating_sub((pool - self.typed).total()) }
    }

    /// The chance that `held` and `rolled` fresh dice together pay this.
    pub fn chance_to_afford(self, held: FluxPool, rolled: u32) -> f64 {
        if held.total() + rolled < self.total() {
            return 0.0;
        }
        // Type by type: the chance of each number of dice being left, with every need so far met.
        let mut left = vec![0.0; rolled as usize + 1];
        left[rolled as usize] = 1.0;
        let missing = self.typed - held;
        for (index, flux) in missing.types().enumerate() {
            let (share, needed) =
                (1.0 / (Flux::ALL.len() - index) as f64, missing.count(flux) as usize);
            let mut after = vec![0.0; left.len()];
            for (dice, chance) in left.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0) {
                let mut ways = 1.0;
                for shown in 0..=dice {
                    if shown >= needed {
                        after[dice - shown] += chance
                            * ways
                            * share.powi(shown as i32)
                            * (1.0 - share).powi((dice - shown) as i32);
                    }
                    ways *= (dice - shown) as f64 / (shown + 1) as f64;
                }
            }
            left = after;
        }
        left.iter().sum::<f64>().min(1.0)
    }

    pub fn is_paid_by(self, dice: FluxPool) -> bool {
        dice.total() == self.total() && dice.holds(self.typed)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.typed.is_empty(), self.any) {
            (_, 0) => write!(f, "{}", self.typed),
            (true, any) => write!(f, "{any} of any type"),
            (false, any) => write!(f, "{} and {any} of any type", self.typed),
        }
    }
}

/// The factor of each attack type against each inherent type, over one denominator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FluxTable {
    numerators: [[u16; 6]; 6],
    denominator: u16,
}

impl FluxTable {
    /// Every factor's denominator divides this, which bounds the product of six factors.
    pub const FINEST: u128 = 300;
    pub const LARGEST: u128 = 10;

    /// `factors[attack][target]`, each within the two bounds above.
    pub fn new(factors: [[Fraction; 6]; 6]) -> Self {
        let denominators = factors.as_flattened().iter().map(|factor| factor.denominator);
        let common = denominators.fold(1, |common, next| common * next / gcd(common, next));
        let over_common =
            |factor: Fraction| (factor.numerator * common / factor.denominator) as u16;
        Self { numerators: factors.map(|row| row.map(over_common)), denominator: common as u16 }
    }

    /// All kinds' factors against the same `target` have the same denominator.
    pub fn factor(&self, attack: DamageKind, target: &[Flux]) -> Fraction {
        let denominator = u128::from(self.denominator).pow(target.len() as u32);
        let numerator = attack.flux().map_or(denominator, |attack| {
            let row = self.numerators[attack as usize];
            target.iter().map(|&flux| u128::from(row[flux as usize])).product()
        });
        Fraction::new(numerator, denominator)
    }
}
