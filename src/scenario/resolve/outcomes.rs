//! Outcomes, which say where effects land, and the conditions that effects and triggers test.

use super::{
    METRES, Problems, Resolver,
    effects::{MAX_EFFECTS, Site},
    items,
};
use crate::{
    content::{Condition, Consequences, Fraction, Scope, Share, Who},
    scenario::{format, limits::MAX_DEPTH, problem::KeyPath, values::Formula},
};

impl Problems {
    pub(super) fn too_many_effects(&mut self, path: &KeyPath, holder: &str) {
        let cause =
            format!("the limit for {holder} is {MAX_EFFECTS} effects, nested ones included");
        self.add(path, cause);
    }

    /// A fraction from 0 to `most`, whose denominator is at most `finest`.
    pub(super) fn coarse_fraction(
        &mut self,
        path: &KeyPath,
        written: &Formula,
        most: u128,
        finest: u16,
    ) -> Fraction {
        let fraction = self.fraction(path, written, most);
        if fraction.denominator <= finest.into() {
            return fraction;
        }
        let cause = format!("{} is too fine: the limit for its denominator is {finest}", written.0);
        self.add(path, cause + "; write a fraction such as \"1/3\"");
        Fraction::new(1, 1)
    }

    pub(super) fn share(&mut self, path: &KeyPath, written: &Formula) -> Share {
        let fraction = self.coarse_fraction(path, written, 1, Share::FINEST);
        Share { numerator: fraction.numerator as u16, denominator: fraction.denominator as u16 }
    }
}

impl format::Scope {
    /// Most scopes need an Actor.
    pub fn fits(self, site: Site) -> bool {
        site.has_actor()
            || matches!(self, Self::Target | Self::Burst(_) | Self::Connected | Self::Linked)
    }
}

impl format::Condition {
    /// Whether it may stand at `site`, whatever the conditions inside it are.
    pub fn fits(&self, site: Site) -> bool {
        let tests_actor = match self {
            Self::Has(who, _) | Self::Below(who, _) | Self::Took(who, _) => *who == Who::Actor,
            Self::AlliesBeside(_) => true,
            Self::Chance(_) | Self::Not(_) | Self::All(_) => false,
        };
        site.has_actor() || !tests_actor
    }
}

impl Resolver<'_> {
    pub(super) fn consequences(
        &mut self,
        path: KeyPath,
        written: &format::Outcome,
        site: Site,
    ) -> Consequences {
        let counts = || written.iter().map(|(_, effects)| format::Effect::count(effects));
        let total: usize = counts().sum();
        // An intent that nests nothing has the limit for each of its lists alone.
        let is_flat = total == written.iter().map(|(_, effects)| effects.len()).sum::<usize>();
        let is_exempt = site == Site::Intent && is_flat;
        if total > MAX_EFFECTS && !is_exempt && counts().all(|count| count <= MAX_EFFECTS) {
            self.problems.too_many_effects(&path, "an outcome");
        }
        let mut consequences = Vec::new();
        for (path, (scope, effects)) in items(path, written) {
            let scope = self.scope(&path.index(0), *scope, site);
            let effects = self.effects(path.index(1), effects, site);
            consequences.extend(effects.into_iter().map(|effect| (scope, effect)));
        }
        consequences
    }

    fn scope(&mut self, path: &KeyPath, written: format::Scope, site: Site) -> Scope {
        let mut metres = |metres| self.problems.number(path, "the distance", metres, METRES);
        let scope = match written {
            format::Scope::Target => Scope::Target,
            format::Scope::Actor => Scope::Actor,
            format::Scope::Connected => Scope::Connected,
            format::Scope::Linked => Scope::Linked,
            format::Scope::Burst(distance) => Scope::Burst(metres(distance)),
            format::Scope::Around(distance) => Scope::Around(metres(distance)),
            format::Scope::Beyond(distance) => Scope::Beyond(metres(distance)),
            format::Scope::Across(distance) => Scope::Across(metres(distance)),
            format::Scope::Foes(distance) => Scope::Foes(metres(distance)),
            format::Scope::Allies(distance) => Scope::Allies(metres(distance)),
        };
        if !written.fits(site) {
            let cause = format!("{written:?} needs an Actor, and {} has none", site.words());
            self.problems.add(path, cause + "; the choices are Target, Burst, Connected, Linked");
        }
        scope
    }

    pub(super) fn condition(
        &mut self,
        path: &KeyPath,
        written: &format::Condition,
        site: Site,
    ) -> Condition {
        self.condition_within(path, written, site, 0)
    }

    /// A condition that `depth` others enclose.
    fn condition_within(
        &mut self,
        path: &KeyPath,
        written: &format::Condition,
        site: Site,
        depth: usize,
    ) -> Condition {
        use format::Condition as Written;
        if !written.fits(site) {
            let cause = format!("this condition is about the Actor, and {} has none", site.words());
            self.problems.add(path, cause + "; test the Target");
        }
        let (first, second) = (path.index(0), path.index(1));
        match written {
            Written::Has(who, status) => Condition::Has(*who, self.status_id(&second, status)),
            Written::Below(who, share) => {
                Condition::Below(*who, self.problems.share(&second, share))
            }
            Written::Took(who, kind) => Condition::Took(*who, (*kind).into()),
            Written::AlliesBeside(allies) => Condition::AlliesBeside(self.problems.number(
                &first,
                "the number of allies",
                *allies,
                1..=6,
            )),
            Written::Chance(share) => Condition::Chance(self.problems.share(&first, share)),
            Written::Not(_) | Written::All(_) if depth == MAX_DEPTH => {
                let cause = format!("conditions are nested past the limit of {MAX_DEPTH} deep");
                self.problems.add(path, cause);
                Condition::All(Vec::new())
            }
            Written::Not(opposite) => {
                Condition::Not(Box::new(self.condition_within(&first, opposite, site, depth + 1)))
            }
            Written::All(several) => {
                if several.is_empty() {
                    self.problems.add(path, "All needs at least one condition");
                }
                let several = self.listed(first, several);
                Condition::All(
                    several
                        .map(|(path, one)| self.condition_within(&path, one, site, depth + 1))
                        .collect(),
                )
            }
        }
    }
}
