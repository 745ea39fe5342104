use strum::VariantArray;

use super::*;
use crate::{
    content::Moment,
    scenario::format::{Condition, Development, Effect, Site},
    testing::HOMEBREW,
};

#[test]
fn all_that_the_menus_offer_is_valid_where_they_offer_it() {
    let names = Names::default();
    let mut draft = Draft::parse("f.ron", HOMEBREW, None).unwrap();
    for site in [Site::HitTable, Site::User, Site::Trigger, Site::Prop, Site::EventAt] {
        let context = Context::new(site, &names);
        let nested = effects::usual(Context { is_nested: true, ..context });
        let mut all = effects::usual(context);
        all.push(Effect::If(Condition::All(conditions::usual(context)), nested));
        let mut everywhere: Vec<_> =
            outcome::scopes(context).into_iter().map(|scope| (scope, Vec::new())).collect();
        everywhere[0].1.clone_from(&all);
        let document = &mut draft.document;
        let parry = document.actions.get_mut("Parry").unwrap();
        match site {
            Site::HitTable => parry.hit_table[0].1 = all,
            Site::User => parry.user = all,
            Site::Prop => document.props.get_mut("keg").unwrap().then = everywhere,
            Site::EventAt => document.events[0].then = vec![Development::At(vec![(1, 1)], all)],
            _ => {
                let triggers = &mut document.statuses.get_mut("Thorns").unwrap().triggers;
                triggers[0].then = everywhere;
                triggers.extend(Moment::VARIANTS.iter().copied().map(trigger::usual));
            }
        }
    }
    assert!(draft.review().problems.is_empty(), "{:?}", draft.review().problems);
}
