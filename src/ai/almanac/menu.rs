//! A kind's ploys in two courses: those that can rival its attacks, and those for dice left over.

use std::sync::Arc;

use super::{Aimed, Almanac, GuiseId, Means, Ploy, Shape, Stance};

/// A deed is a main course from this share of what an average die does.
const RIVALRY: f32 = 0.55;
/// How many units an area is taken to touch.
const CROWD: f32 = 2.0;

#[derive(Debug, Default)]
pub struct Menu {
    pub mains: Vec<Ploy>,
    pub sides: Vec<Ploy>,
}

impl Almanac {
    /// In a fight with `rival`.
    pub fn menu(&mut self, kind: GuiseId, rival: GuiseId) -> Arc<Menu> {
        if let Some(known) = self.entries.menus.get(&(kind, rival)) {
            return Arc::clone(known);
        }
        let (ploys, mut menu) = (Arc::clone(&self.kit(kind).ploys), Menu::default());
        let usual = self.threat(kind, rival).damage() / self.kit(kind).funds.max(1) as f32;
        for ploy in ploys.iter() {
            // The map, or a foe's weakness, can make these worth any amount.
            let is_chancy = matches!(ploy.aimed, Aimed::Prop | Aimed::Gear)
                || ploy.is_limited
                || (ploy.is_fluxmancing && (ploy.wounds || ploy.heals));
            let is_main = matches!(ploy.means, Means::Action { .. })
                || is_chancy
                || ploy.heals
                || self.heft(ploy, kind, rival) >= RIVALRY * usual * ploy.price as f32;
            if is_main { &mut menu.mains } else { &mut menu.sides }.push(*ploy);
        }
        Arc::clone(self.entries.menus.entry((kind, rival)).or_insert(Arc::new(menu)))
    }

    /// Roughly the damage that one use of `ploy` equals.
    fn heft(&mut self, ploy: &Ploy, kind: GuiseId, rival: GuiseId) -> f32 {
        let [target, other] = if ploy.is_friendly() { [kind, rival] } else { [rival, kind] };
        let stance = Stance { is_ally: ploy.is_friendly(), ..Stance::default() };
        let is_on_self = (ploy.aimed, ploy.shape) == (Aimed::Own, Shape::Single);
        let table = self.table(ploy, kind, Some(target).filter(|_| !is_on_self), other, stance);
        let [output, intake] =
            [(target, other), (other, target)].map(|it| self.threat(it.0, it.1).damage());
        let upshot = &self[table].on_target;
        let mut heft = upshot.mean_damage() + upshot.removal() * self.likeness_of(target).hp as f32;
        if let Some(rest) = &upshot.rest {
            for (grant, sway) in rest.fate.statuses.iter().zip(&rest.sways) {
                heft += grant.turns
                    * (sway.output * output + 0.5 * sway.intake * intake + sway.upkeep).abs();
            }
            heft += rest.fate.shield + rest.summoned[1];
        }
        if ploy.shape == Shape::Single { heft } else { CROWD * heft }
    }
}
