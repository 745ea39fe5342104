//! Which figure a sheet has: the one that it describes, the built-in one of its name, or a guess.

use std::sync::LazyLock;

use super::{
    Entries, fold,
    format::{Figure, Sheet, Turn},
    locate,
};
use crate::content::{
    Appearance, Flux, Icon,
    appearance::{Colour, Stature},
};

/// Every built-in figure, by the name of the sheet that has it.
pub fn built_in_figures() -> &'static [(String, Appearance)] {
    static ALL: LazyLock<Vec<(String, Appearance)>> = LazyLock::new(|| {
        let written = locate::options().from_str(include_str!("../../assets/figures.ron"));
        let Entries::<Figure>(written) = written.expect("a test reads the built-in figures");
        written.into_iter().map(|(name, it)| (name, it.over(Appearance::default()))).collect()
    });
    &ALL
}

pub(super) fn built_in(name: &str) -> Option<&'static (String, Appearance)> {
    let name = fold(name);
    built_in_figures().iter().find(|(own, _)| own.eq_ignore_ascii_case(&name))
}

impl Sheet {
    /// How the sheet looks under `name`.
    pub fn appearance(&self, name: &str) -> Appearance {
        let like = self.figure.as_ref().and_then(|figure| built_in(figure.like.as_deref()?));
        let base = like.or_else(|| built_in(name)).map_or_else(|| self.guess(name), |it| it.1);
        self.figure.as_ref().map_or(base, |figure| figure.over(base))
    }

    /// Keeps a built-in figure that the sheet has only through `name`, which it is about to lose.
    pub(super) fn keep_figure_of(&mut self, name: &str) {
        let Some((model, _)) = built_in(name) else { return };
        self.figure = Some(match self.figure.take().unwrap_or_default() {
            figure @ Figure { like: Some(_), .. } => figure,
            figure @ Figure { body: None, .. } => Figure { like: Some(model.clone()), ..figure },
            figure => Self { figure: Some(figure), ..self.clone() }.appearance(name).into(),
        });
    }

    /// Goes only by what anybody who sees a unit knows of it, so that it tells no secret.
    fn guess(&self, name: &str) -> Appearance {
        let is_hero = matches!(self.turn, Turn::Focus(_));
        let flux = self.flux.first().copied();
        let model = (self.icon.and_then(|icon| model_for_icon(icon, is_hero)))
            .or_else(|| model_for_name(name))
            .unwrap_or_else(|| model_for_flux(flux, is_hero));
        let mut guess = built_in(model).expect("a test finds every model").1;
        if let Some(flux) = flux {
            guess.main = cloth(flux);
            guess.glow = glow(flux);
        }
        // Two people of one calling are told apart by their faces.
        const SKINS: [Colour; 3] = [Colour::Fair, Colour::Tan, Colour::Umber];
        const HAIRS: [Colour; 5] =
            [Colour::Black, Colour::Brown, Colour::Rust, Colour::Gold, Colour::Silver];
        if SKINS.contains(&guess.skin) {
            let mark = crc32fast::hash(fold(name).as_bytes()) as usize;
            guess.skin = SKINS[mark % SKINS.len()];
            guess.hair = HAIRS[mark % HAIRS.len()];
        }
        if guess.stature == Stature::Huge {
            guess.stature = Stature::Large;
        }
        guess
    }
}

/// `None` for an emblem that suggests no creature.
fn model_for_icon(icon: Icon, is_hero: bool) -> Option<&'static str> {
    let either = |hero, enemy| if is_hero { hero } else { enemy };
    Some(match icon {
        Icon::Sword => either("Sellsword", "Hired Knight"),
        Icon::Bow => either("Storm Ranger", "Poacher"),
        Icon::Staff => either("Tide Mender", "Hedge Priest"),
        Icon::Shield => either("Recruit Knight", "Town Pike"),
        Icon::Dagger => either("Hedge Fencer", "Night Knife"),
        Icon::Hammer => either("Stone Warden", "Quarry Bruiser"),
        Icon::Spear => either("Town Pike", "Road Bandit"),
        Icon::Crossbow => either("Town Bow", "Road Arbalist"),
        Icon::Target => either("Long Gun", "Straw Dummy"),
        Icon::Banner => either("Dawn Herald", "Colour Sergeant"),
        Icon::Flame => either("Ember Knight", "Cinder Imp"),
        Icon::Roots => either("Briar Caller", "Briar Hound"),
        Icon::Waves => either("Tide Mender", "Weir Eel"),
        Icon::Bomb => either("Powder Sapper", "Powder Imp"),
        Icon::Cog => either("Tinker", "Coil Engine"),
        Icon::Crown => either("Envoy", "Barrow Thane"),
        Icon::Eye => either("Dusk Seer", "Gloom Stalker"),
        Icon::Lantern => "Dusk Seer",
        Icon::Claws => "Mire Brute",
        Icon::Paw => "Storm Wolf",
        Icon::Skull => "Grave Husk",
        Icon::Wisp => "Marsh Wisp",
        Icon::Spider => "Mire Whelp",
        Icon::Spiral => "Spark Witch",
        Icon::Fright => "Pale Lodger",
        Icon::Heart => "Envoy",
        Icon::Mask => "Night Knife",
        Icon::Antlers => "Briar Caller",
        Icon::Fan => "Gale Dancer",
        Icon::Frog => "Bog Spitter",
        Icon::Imp => "Cinder Imp",
        Icon::Tower => "Shrine Sentinel",
        Icon::Horn => "Bandit Captain",
        Icon::Beetle => "Slag Beetle",
        Icon::Candle => "Pyre Cantor",
        Icon::Crab => "Lock Crab",
        Icon::Anchor => "Drowned Sailor",
        Icon::Cauldron => "Brine Hag",
        Icon::Serpent => "Crevice Adder",
        Icon::Ram => "Thunder Ram",
        Icon::Bird => "Squall Hawk",
        Icon::Hound => "Briar Hound",
        Icon::Mushroom => "Spore Elder",
        Icon::Bat => "Crypt Bat",
        Icon::Ribs => "Bone Archer",
        Icon::Bell => "Grave Ringer",
        Icon::Helm => "Hired Knight",
        Icon::Moth => "Lamp Moth",
        Icon::Sun => "Noon Zealot",
        Icon::Anvil => "Kiln Tyrant",
        Icon::Scythe => "Hollow Regent",
        Icon::Drops | Icon::Bubbles => "Practice Puddle",
        Icon::Hourglass | Icon::Star | Icon::Chevrons | Icon::Crack | Icon::Plus => return None,
    })
}

/// The figure that the last telling word of a name suggests: "Dire Wolf" is a wolf.
fn model_for_name(name: &str) -> Option<&'static str> {
    const WORDS: &[(&str, &str)] = &[
        ("wolf warg", "Storm Wolf"),
        ("hound dog mastiff", "Briar Hound"),
        ("jackal fox hyena rat", "Ditch Jackal"),
        ("ram goat sheep", "Thunder Ram"),
        ("frog", "Bog Spitter"),
        ("toad", "Midden Toad"),
        ("spider", "Mire Whelp"),
        ("beetle scarab", "Slag Beetle"),
        ("crab", "Lock Crab"),
        ("serpent snake adder viper", "Crevice Adder"),
        ("eel wyrm", "Weir Eel"),
        ("hawk eagle bird crow raven", "Squall Hawk"),
        ("bat", "Crypt Bat"),
        ("moth", "Lamp Moth"),
        ("wisp spirit elemental", "Marsh Wisp"),
        ("ghost spectre", "Pale Lodger"),
        ("wraith shade shadow", "Gloom Stalker"),
        ("ooze slime", "Practice Puddle"),
        ("mushroom fungus", "Spore Elder"),
        ("golem statue sentinel", "Shrine Sentinel"),
        ("automaton robot", "Iron Turnkey"),
        ("dummy scarecrow", "Straw Dummy"),
        ("troll ogre giant", "Culvert Troll"),
        ("imp goblin kobold demon", "Powder Imp"),
        ("orc brute thug barbarian", "Quarry Bruiser"),
        ("skeleton", "Bone Archer"),
        ("zombie ghoul husk", "Grave Husk"),
        ("lich necromancer", "Hollow Regent"),
        ("cultist", "Ashen Cultist"),
        ("hag", "Brine Hag"),
        ("bandit brigand", "Road Bandit"),
        ("captain pirate", "Bandit Captain"),
        ("knight paladin fighter warrior", "Sellsword"),
        ("guard soldier", "Town Pike"),
        ("archer ranger hunter scout", "Poacher"),
        ("thief rogue assassin", "Night Knife"),
        ("wizard mage witch sorcerer", "Dusk Seer"),
        ("priest cleric monk", "Hedge Priest"),
        ("druid", "Briar Caller"),
    ];
    fold(name).rsplit(|c: char| !c.is_alphabetic()).find_map(|word| {
        let found = WORDS.iter().find(|(words, _)| words.split(' ').any(|own| own == word));
        found.map(|&(_, model)| model)
    })
}

fn model_for_flux(flux: Option<Flux>, is_hero: bool) -> &'static str {
    let (hero, enemy) = match flux {
        None => ("Recruit Knight", "Quarry Bruiser"),
        Some(Flux::Ivris) => ("Sellsword", "Cinder Imp"),
        Some(Flux::Wava) => ("Tide Mender", "Midden Toad"),
        Some(Flux::Voltik) => ("Storm Ranger", "Storm Wolf"),
        Some(Flux::Fenil) => ("Stone Warden", "Mire Brute"),
        Some(Flux::Nirum) => ("Night Knife", "Gloom Stalker"),
        Some(Flux::Lumir) => ("Dawn Herald", "Marsh Wisp"),
    };
    if is_hero { hero } else { enemy }
}

fn cloth(flux: Flux) -> Colour {
    match flux {
        Flux::Ivris => Colour::Scarlet,
        Flux::Wava => Colour::Blue,
        Flux::Voltik => Colour::Gold,
        Flux::Fenil => Colour::Green,
        Flux::Nirum => Colour::Violet,
        Flux::Lumir => Colour::White,
    }
}

fn glow(flux: Flux) -> Colour {
    match flux {
        Flux::Ivris => Colour::Orange,
        Flux::Wava => Colour::Sky,
        Flux::Voltik | Flux::Lumir => Colour::Yellow,
        Flux::Fenil => Colour::Lime,
        Flux::Nirum => Colour::Lilac,
    }
}
