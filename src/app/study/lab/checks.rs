//! Any check in any system: its odds, a roll of it, and its curve against Difficulty.

use bevy_egui::egui::{Grid, ScrollArea, Sense, Ui, vec2};
use egui_plot::{Legend, Line, LineStyle, VLine};
use strum::VariantArray;

use crate::{
    app::{
        scene::{ShownDie, paint_rolled},
        ui::{
            theme,
            widgets::{self, bold, muted},
        },
    },
    dice::{Contest, EASY, Experiment, Method, Reading, Round, SeededDice, System, Trial, Verdict},
    words::{
        deeds, names,
        rolls::{self, Told},
        signed,
    },
};

const MOST_ROLLERS: usize = 6;
const HARDEST: i32 = 35;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
enum Kind {
    Plain,
    Pushed,
    Cooperative,
    Opposed,
    Ranked,
    Fluxmancing,
}

impl Kind {
    fn method(self) -> Method {
        match self {
            Self::Plain | Self::Pushed | Self::Cooperative => Method::Best,
            Self::Opposed => Method::Contest(Contest::Opposed),
            Self::Ranked => Method::Contest(Contest::Ranked),
            Self::Fluxmancing => Method::Worst,
        }
    }

    fn about(self) -> &'static str {
        match self {
            Self::Plain => "One roll against a Difficulty.",
            Self::Pushed => {
                "A Hesitation is rolled again, and then falling short is a Fail. Only Fluxterra \
                 has pushes."
            }
            Self::Cooperative => "All roll, and the best result counts.",
            Self::Opposed => "Both sides roll, and the better roll wins.",
            Self::Ranked => "All roll. It succeeds on each rival who rolls below the hero.",
            Self::Fluxmancing => {
                "A check for each Flux type, and all must succeed. A push rerolls those that \
                 hesitated."
            }
        }
    }
}

/// A number as each of the three systems has it.
type Thrice = [i32; 3];

fn ratings(bonus: i32) -> Thrice {
    System::ALL.map(|system| system.rating(bonus))
}

#[derive(Clone, PartialEq)]
struct Setup {
    system: System,
    kind: Kind,
    /// The hero's, and then the helpers', rivals' or other types'.
    rollers: Vec<Thrice>,
    situation: Thrice,
    difficulty: i32,
    handicap: i32,
    pushes: bool,
}

impl Setup {
    fn is_contest(&self) -> bool {
        matches!(self.kind.method(), Method::Contest(_))
    }

    fn rolling(&self) -> usize {
        match self.kind {
            Kind::Plain | Kind::Pushed => 1,
            Kind::Opposed => 2,
            _ => self.rollers.len(),
        }
    }

    fn name(&self, roller: usize) -> String {
        match (self.kind, roller) {
            (Kind::Fluxmancing, _) => format!("Type {}", roller + 1),
            (_, 0) => "Hero".to_owned(),
            (Kind::Cooperative, _) => format!("Helper {roller}"),
            _ => format!("Rival {roller}"),
        }
    }

    /// `hardness` is the Difficulty, or in a contest the handicap.
    fn experiment(&self, system: System, hardness: i32) -> Experiment {
        let situation = self.situation[system as usize];
        let mut all = self.rollers[..self.rolling()].iter().map(|thrice| thrice[system as usize]);
        let (ours, theirs) = match self.is_contest() {
            true => (
                all.next()
                    .map(|rating| Trial::initiating(system, rating, situation, hardness))
                    .into_iter()
                    .collect(),
                all.map(|rating| Trial::resisting(system, rating, hardness)).collect(),
            ),
            false => (
                all.map(|rating| Trial { system, rating, situation, difficulty: hardness })
                    .collect(),
                Vec::new(),
            ),
        };
        let pushes = self.kind == Kind::Pushed || (self.pushes && self.kind != Kind::Plain);
        Experiment {
            method: self.kind.method(),
            ours,
            theirs,
            pushes: pushes && system.has_pushes(),
        }
    }

    fn hardness(&self) -> i32 {
        if self.is_contest() { self.handicap } else { self.difficulty }
    }

    fn told(&self, trial: Trial) -> Told {
        let terms = if trial.situation == 0 {
            String::new()
        } else {
            format!(" {} Situation", signed(trial.situation))
        };
        Told {
            trial,
            attribute: rolls::rating_name(trial.system).to_owned(),
            terms,
            is_contest: self.is_contest(),
        }
    }

    fn form(&mut self, ui: &mut Ui) {
        let system = self.system;
        let at = self.system as usize;
        Grid::new("check").num_columns(2).spacing([12.0, 4.0]).show(ui, |ui| {
            for roller in 0..self.rolling() {
                let label = format!("{}'s {}", self.name(roller), rolls::rating_name(system));
                let mut rating = self.rollers[roller][at];
                if row(ui, &label, &mut rating, system.ratings()) {
                    self.rollers[roller] = ratings(system.bonus(rating));
                    self.rollers[roller][at] = rating;
                }
            }
            let mut situation = self.situation[at];
            if system == System::FantasyCrux {
                // A die stands for 2 points, as cover and most statuses are.
                if row(ui, "Bonus less Penalty dice", &mut situation, -6..=6) {
                    self.situation = [2 * situation, 2 * situation, situation];
                }
            } else if row(ui, "Situation", &mut situation, -20..=20) {
                self.situation = System::ALL.map(|system| system.situation(situation));
            }
            match self.is_contest() {
                true => row(ui, "Referee's handicap", &mut self.handicap, -10..=HARDEST - EASY),
                false => row(ui, "Difficulty", &mut self.difficulty, 0..=HARDEST),
            };
        });
        ui.horizontal_wrapped(|ui| {
            if matches!(self.kind, Kind::Cooperative | Kind::Ranked | Kind::Fluxmancing) {
                if self.rollers.len() < MOST_ROLLERS && ui.button("One more").clicked() {
                    self.rollers.push(ratings(0));
                }
                if self.rollers.len() > 2 && ui.button("One fewer").clicked() {
                    self.rollers.pop();
                }
            }
            if system.has_pushes() && !matches!(self.kind, Kind::Plain | Kind::Pushed) {
                ui.checkbox(&mut self.pushes, "Push a Hesitation");
            }
        });
    }
}

fn row(ui: &mut Ui, label: &str, value: &mut i32, range: std::ops::RangeInclusive<i32>) -> bool {
    ui.label(label);
    let is_changed = widgets::stepper(ui, label, value, range);
    ui.end_row();
    is_changed
}

pub struct Checks {
    setup: Setup,
    /// Each system's chance of success, in percent, by Difficulty.
    curves: [Vec<[f64; 2]>; 3],
    rolled: Vec<Round>,
}

impl Checks {
    pub fn new(system: System) -> Self {
        let kind = Kind::Plain;
        let rollers = vec![ratings(3), ratings(1)];
        let setup = Setup {
            system,
            kind,
            rollers,
            situation: [0; 3],
            difficulty: 15,
            handicap: 0,
            pushes: false,
        };
        Self::of(setup)
    }

    fn of(setup: Setup) -> Self {
        let shift = if setup.is_contest() { EASY } else { 0 };
        let curves = System::ALL.map(|system| {
            let point = |hardness| {
                [
                    f64::from(hardness),
                    100.0 * setup.experiment(system, hardness).verdicts().success(),
                ]
            };
            (-shift..=HARDEST - shift).map(point).collect()
        });
        Self { setup, curves, rolled: Vec::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, dice: &mut SeededDice) {
        let mut setup = self.setup.clone();
        ui.horizontal_wrapped(|ui| {
            widgets::compact(ui);
            System::ALL.into_iter().for_each(|system| {
                _ = ui.selectable_value(&mut setup.system, system, system.name())
            });
            ui.separator();
            Kind::VARIANTS.iter().copied().for_each(|kind| {
                _ = ui.selectable_value(&mut setup.kind, kind, names::variant(&kind))
            });
        });
        ui.label(muted(self.setup.kind.about()));
        let experiment = self.setup.experiment(self.setup.system, self.setup.hardness());
        widgets::columns(ui, |[left, right]| {
            ScrollArea::vertical().id_salt("check").auto_shrink(false).show(left, |ui| {
                widgets::card(ui, |ui| {
                    widgets::compact(ui);
                    setup.form(ui);
                });
                self.odds(ui, &experiment);
                if ui.add(widgets::primary("Roll it")).clicked() {
                    self.rolled = experiment.roll(dice);
                }
                self.result(ui, &experiment);
            });
            self.plot(right);
        });
        if setup != self.setup {
            *self = Self::of(setup);
        }
    }

    fn odds(&self, ui: &mut Ui, experiment: &Experiment) {
        let odds = experiment.verdicts();
        let system = self.setup.system;
        let exact = |chance: f64| format!("{:.2}%", 100.0 * chance);
        ui.label(bold(format!("{} to succeed", exact(odds.success())), 20.0).color(theme::GOOD));
        ui.label(muted(self.setup.told(experiment.ours[0]).procedure()));
        let mut notes = Vec::new();
        if system == System::FantasyCrux {
            notes.push("That is without Hero Points.".to_owned());
        }
        match experiment.method {
            Method::Contest(contest) if experiment.theirs.len() > 1 => {
                let all = contest.odds_against_all(&experiment.ours, &experiment.theirs);
                notes.push(format!(
                    "That is on at least one rival. One roll ranks first {} of the time.",
                    exact(all.success())
                ));
            }
            Method::Best if system != System::FracturedLands => {
                let crit = crate::dice::Grade::Crit;
                notes.push(format!(
                    "{} {}, counted in tier 3.",
                    rolls::grade(system, crit),
                    exact(experiment.grades().0[crit as usize])
                ));
            }
            _ => {}
        }
        Grid::new("verdicts").spacing([12.0, 2.0]).show(ui, |ui| {
            for verdict in
                Verdict::ALL.into_iter().rev().filter(|&verdict| odds.of(verdict) > 1e-15)
            {
                ui.label(deeds::verdict(verdict, experiment.pushes || !system.has_pushes()));
                ui.label(exact(odds.of(verdict)));
                widgets::meter(
                    ui,
                    odds.of(verdict),
                    160.0,
                    if verdict.tier() > 0 { theme::GOOD } else { theme::BAD },
                );
                ui.end_row();
            }
        });
        notes.into_iter().for_each(|note| _ = ui.label(muted(note)));
    }

    fn result(&self, ui: &mut Ui, experiment: &Experiment) {
        for (index, round) in self.rolled.iter().enumerate() {
            widgets::card(ui, |ui| {
                round.rolls.iter().for_each(|&(roller, reading)| self.reading(ui, roller, reading));
                for [ours, theirs] in &round.roll_offs {
                    ui.label(muted(format!("A tie, rolled again: {ours} against {theirs}")));
                }
                let is_final = index > 0 || !experiment.ours[0].system.has_pushes();
                let pushed = if index > 0 { "Pushed: " } else { "Rolled: " };
                ui.label(
                    bold(format!("{pushed}{}", deeds::verdict(round.verdict, is_final)), 15.0)
                        .color(theme::GOLD),
                );
            });
        }
    }

    fn reading(&self, ui: &mut Ui, roller: usize, reading: Reading) {
        ui.horizontal(|ui| {
            for die in ShownDie::of(reading.trial.system, Some(reading)) {
                let (rect, _) = ui.allocate_exact_size(vec2(42.0, 46.0), Sense::hover());
                paint_rolled(ui.painter(), rect.center(), die, 0.0, theme::TEXT);
            }
            let words = format!(
                "{}: {}",
                self.setup.name(roller),
                self.setup.told(reading.trial).arithmetic(reading)
            );
            ui.add(bevy_egui::egui::Label::new(muted(words)).wrap());
        });
    }

    fn plot(&self, ui: &mut Ui) {
        let axis = if self.setup.is_contest() { "Referee's handicap" } else { "Difficulty" };
        let plot = widgets::plot("curves", ui.available_height()).legend(Legend::default());
        plot.include_y(0.0).include_y(100.0).x_axis_label(axis).y_axis_label("Success, %").show(
            ui,
            |plot| {
                // The two D20 systems often coincide, so the lower line is the wider.
                let looks = [
                    (theme::ACCENT.gamma_multiply(0.7), LineStyle::Solid, 6.0_f32),
                    (theme::GOLD, LineStyle::dashed_loose(), 2.0),
                    (theme::BAD, LineStyle::dotted_dense(), 2.0),
                ];
                for ((system, curve), (colour, style, width)) in
                    System::ALL.into_iter().zip(&self.curves).zip(looks)
                {
                    plot.line(
                        Line::new(system.name(), curve.clone())
                            .color(colour)
                            .style(style)
                            .width(width),
                    );
                }
                plot.vline(VLine::new("", self.setup.hardness()).color(theme::MUTED));
            },
        );
    }
}
