//! Each target, and how it is measured.

use std::{
    cell::OnceCell,
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use fluxhex::Scenario;
use tempfile::TempDir;

use crate::{
    bestiary, cases,
    process::{Measured, Run, count_instructions, fluxhex, peak_memory, run, sim},
    tactics,
};

pub struct Row {
    pub name: &'static str,
    pub target: &'static str,
    pub measure: fn(&Bench) -> Measured<Figure>,
}

pub struct Figure {
    pub text: String,
    pub is_met: bool,
}

pub const ROWS: [Row; 21] = [
    Row { name: "instructions", target: "at most 2.5 million a battle", measure: instructions },
    Row {
        name: "threads",
        target: "two are 1.8 times one, with the same output",
        measure: threads,
    },
    Row { name: "memory", target: "under 50 MiB, for any number of battles", measure: memory },
    Row {
        name: "crowd",
        target: "40 against 40: at most 4 times the benchmark's cost for a unit's turn",
        measure: crowd,
    },
    Row {
        name: "improvising",
        target: "`oil-cellar`: at most 3 times that cost",
        measure: |bench| bench.cost_of_a_turn(Path::new("oil-cellar"), COUNTED_BATTLES, 3.0),
    },
    Row {
        name: "random",
        target: "`tactical` wins 98%",
        measure: |_| Ok(strength(&duels("tactical", "random", 1_000), 0.98)),
    },
    Row {
        name: "greedy",
        target: "`tactical` wins 60%",
        measure: |_| Ok(strength(&duels("tactical", "greedy", 4_000), 0.6)),
    },
    Row {
        name: "planner",
        target: "wins 65% against `tactical`, in at most 0.5 s a party turn",
        measure: planner,
    },
    Row {
        name: "fairness",
        target: "`tactical` against itself: no side above 53%, and under 1% draws",
        measure: fairness,
    },
    Row {
        name: "large-planner",
        target: "`planner` gains on `tactical` with 40 against 40",
        measure: large_planner,
    },
    Row {
        name: "ai-encounters",
        target: "+20 points over `greedy`, and +8 as the foes; at most 2 sides lose over 7",
        measure: tactics::encounters,
    },
    Row {
        name: "ai-scenarios",
        target: "in none does `greedy` or `careless` play a side over 7 points better",
        measure: tactics::scenarios,
    },
    Row { name: "ai-puzzles", target: "all", measure: tactics::puzzles },
    Row {
        name: "ai-turn",
        target: "120 thousand instructions for a unit's turn in the encounters",
        measure: tactics::turn,
    },
    Row {
        name: "ai-temperaments",
        target: "none costs its side over 3 points",
        measure: tactics::temperaments,
    },
    Row { name: "ai-summoners", target: "20 battles in under 0.2 s", measure: tactics::summoners },
    Row { name: "balance", target: "within 4 points, in under 30 s", measure: balance },
    Row {
        name: "sweep",
        target: "200 values on a library of 1,000 entries: under 1 s and 50 MiB",
        measure: sweep,
    },
    Row { name: "rank", target: "the heroes to within 2 points, in under 60 s", measure: rank },
    Row {
        name: "adventure",
        target: "200 runs in under 30 s; 10% to 50% finish, and each stage is won by 35%",
        measure: adventure,
    },
    Row {
        name: "loading",
        target: "10 times the hexes and units in at most 12 times the time",
        measure: loading,
    },
];

const MIRRORS: [&str; 2] = ["mirror-heroes", "mirror-enemies"];
const COUNTED_BATTLES: u32 = 1_000;

/// What the rows share.
pub struct Bench {
    scratch: TempDir,
    /// The benchmark's instructions and its unit turns.
    baseline: OnceCell<Measured<[f64; 2]>>,
}

impl Bench {
    pub fn new() -> Self {
        Self { scratch: TempDir::new().expect("a folder can be made"), baseline: OnceCell::new() }
    }

    pub fn count(&self, scenario: &Path, battles: u32) -> Measured<[f64; 2]> {
        let (instructions, run) = count_instructions(scenario, battles, self.scratch.path())?;
        Ok([instructions, run.number("/unit_turns")])
    }

    fn baseline(&self) -> Measured<[f64; 2]> {
        self.baseline.get_or_init(|| self.count(&case("benchmark"), COUNTED_BATTLES)).clone()
    }

    fn cost_of_a_turn(&self, scenario: &Path, battles: u32, most: f64) -> Measured<Figure> {
        let [usual, cost] = [self.baseline()?, self.count(scenario, battles)?]
            .map(|[instructions, turns]| instructions / turns);
        let ratio = cost / usual;
        let text = format!("{ratio:.2} times, over {battles} battles");
        Ok(Figure { text, is_met: ratio <= most })
    }
}

pub fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cases/{name}.ron"))
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn least(numbers: impl IntoIterator<Item = f64>) -> f64 {
    numbers.into_iter().fold(f64::INFINITY, f64::min)
}

fn most(numbers: impl IntoIterator<Item = f64>) -> f64 {
    numbers.into_iter().fold(0.0, f64::max)
}

fn instructions(bench: &Bench) -> Measured<Figure> {
    let [total, turns] = bench.baseline()?;
    let millions = total / f64::from(COUNTED_BATTLES) / 1e6;
    let run = sim(&case("benchmark"), "--battles 10000 --seed 1 --threads 1");
    let text = format!(
        "{millions:.2} million over {COUNTED_BATTLES} battles, or {:.0} thousand a unit's turn; \
         {:.0} battles a CPU second",
        total / turns / 1e3,
        run.number("/battles") / run.cpu_seconds
    );
    Ok(Figure { text, is_met: millions <= 2.5 })
}

fn threads(_: &Bench) -> Measured<Figure> {
    if std::thread::available_parallelism().map_or(1, usize::from) < 2 {
        return Err("this machine has one core".to_owned());
    }
    let on =
        |count| sim(&case("benchmark"), &format!("--battles 10000 --seed 1 --threads {count}"));
    let pairs: Vec<[Run; 2]> = (0..5).map(|_| [1, 2].map(on)).collect();
    let [one, two] = [0, 1].map(|index| least(pairs.iter().map(|pair| pair[index].seconds)));
    let are_same = pairs.iter().flatten().all(|run| run.stdout == pairs[0][0].stdout);
    let output = if are_same { "the same output" } else { "DIFFERENT output" };
    let text = format!("{:.2} times, best of 5 runs of 10000 battles; {output}", one / two);
    Ok(Figure { text, is_met: are_same && one / two >= 1.8 })
}

fn memory(_: &Bench) -> Measured<Figure> {
    let sim =
        |battles| fluxhex("sim", &case("benchmark"), &format!("--battles {battles} --seed 1"));
    let few = peak_memory(sim(10_000))?;
    let many = peak_memory(sim(1_000_000))?;
    let text = format!("{few:.1} MiB for 10000 battles, {many:.1} MiB for 1000000");
    Ok(Figure { text, is_met: many < 50.0 && many < few + 1.0 })
}

fn crowd(bench: &Bench) -> Measured<Figure> {
    let file = bench.scratch.path().join("crowd.ron");
    fs::write(&file, cases::crowded()).map_err(|error| error.to_string())?;
    bench.cost_of_a_turn(&file, 50, 4.0)
}

/// One level against another on one mirror, with sides swapped half-way.
struct Duel {
    battles: u32,
    win_rate: f64,
    cpu_seconds_a_round: f64,
}

fn duels(ours: &str, theirs: &str, battles: u32) -> [Duel; 2] {
    MIRRORS.map(|mirror| {
        let (mut wins, mut rounds, mut cpu_seconds) = (0.0, 0.0, 0.0);
        for (side, [red, blue]) in [[ours, theirs], [theirs, ours]].into_iter().enumerate() {
            let flags =
                format!("--battles {} --seed 1 --ai Red={red} --ai Blue={blue}", battles / 2);
            let run = sim(&case(mirror), &flags);
            wins += run.number(&format!("/parties/{side}/wins"));
            rounds += run.number("/mean_rounds") * run.number("/battles");
            cpu_seconds += run.cpu_seconds;
        }
        let (win_rate, cpu_seconds_a_round) = (wins / f64::from(battles), cpu_seconds / rounds);
        Duel { battles, win_rate, cpu_seconds_a_round }
    })
}

fn strength(duels: &[Duel; 2], wanted: f64) -> Figure {
    let [heroes, enemies] = duels.each_ref().map(|duel| percent(duel.win_rate));
    let text = format!("heroes {heroes}, enemies {enemies}, of {} battles each", duels[0].battles);
    Figure { text, is_met: duels.iter().all(|duel| duel.win_rate >= wanted) }
}

fn planner(_: &Bench) -> Measured<Figure> {
    let duels = duels("planner", "tactical", 400);
    let Figure { text, is_met } = strength(&duels, 0.65);
    // The planner has one turn a round, beside which the rest of the round takes no time.
    let mean = most(duels.iter().map(|duel| duel.cpu_seconds_a_round));
    let text = format!("{text}; {mean:.2} CPU seconds a turn on average");
    Ok(Figure { text, is_met: is_met && mean <= 0.5 })
}

fn large_planner(bench: &Bench) -> Measured<Figure> {
    let file = bench.scratch.path().join("even-crowd.ron");
    fs::write(&file, cases::crowded()).map_err(|error| error.to_string())?;
    // Three times their HP make it an even fight.
    let even = "--set sheets.Brute.hp=102 --set sheets.Stalker.hp=60 --set sheets.Spitter.hp=60 \
                --set sheets.Wisp.hp=48";
    let [usual, planned] = ["tactical", "planner"].map(|level| {
        let flags = format!("--battles 40 --seed 1 --ai Foes={level} {even}");
        sim(&file, &flags).number("/parties/1/win_rate")
    });
    let text =
        format!("the foes win {} of 40 battles, against {}", percent(planned), percent(usual));
    Ok(Figure { text, is_met: planned > usual })
}

fn fairness(_: &Bench) -> Measured<Figure> {
    let runs = [MIRRORS[0], MIRRORS[1], "benchmark"]
        .map(|name| sim(&case(name), "--battles 10000 --seed 1"));
    let [heroes, enemies] = [&runs[0], &runs[1]].map(|run| {
        let [red, blue] = [0, 1].map(|side| run.number(&format!("/parties/{side}/wins")));
        red.max(blue) / (red + blue)
    });
    let draws = most(runs.iter().map(|run| run.number("/draws") / run.number("/battles")));
    let text = format!(
        "heroes {}, enemies {}, and at most {} draws, of 10000 battles each",
        percent(heroes),
        percent(enemies),
        percent(draws)
    );
    Ok(Figure { text, is_met: heroes.max(enemies) <= 0.53 && draws < 0.01 })
}

fn balance(bench: &Bench) -> Measured<Figure> {
    let tuned = bench.scratch.path().join("tuned.ron");
    let (mut error, mut seconds) = (0.0_f64, 0.0_f64);
    for (scenario, wanted) in [
        (case("benchmark"), 0.5),
        (case("benchmark"), 0.7),
        (case("benchmark"), 0.9),
        (case(MIRRORS[0]), 0.7),
        ("oil-cellar".into(), 0.7),
    ] {
        let mut balance = fluxhex("balance", &scenario, &format!("--win-rate {wanted} --seed 1"));
        seconds = seconds.max(run(balance.arg("--out").arg(&tuned)).seconds);
        let reached = sim(&tuned, "--battles 5000 --seed 2").number("/headline/win_rate");
        error = error.max(100.0 * (reached - wanted).abs());
    }
    let text = format!(
        "at worst {error:.1} points and {seconds:.1} s in 5 tunings, each checked on 5000 battles"
    );
    Ok(Figure { text, is_met: error <= 4.0 && seconds < 30.0 })
}

fn sweep(bench: &Bench) -> Measured<Figure> {
    let file = bench.scratch.path().join("duel.ron");
    fs::write(file.with_file_name("bestiary.ron"), bestiary::library())
        .and_then(|()| fs::write(&file, bestiary::DUEL))
        .map_err(|error| error.to_string())?;
    let sweep = || fluxhex("sweep", &file, "--vary sheets.Beast7.hp=1..200:1 --battles 1 --seed 1");
    let seconds = least((0..3).map(|_| run(&mut sweep()).seconds));
    let memory = peak_memory(sweep())?;
    let text = format!("{seconds:.2} s and {memory:.1} MiB, with one battle a value");
    Ok(Figure { text, is_met: seconds < 1.0 && memory < 50.0 })
}

fn rank(_: &Bench) -> Measured<Figure> {
    let run = run(&mut fluxhex("rank", "heroes".as_ref(), "--seed 1"));
    let [low, high] = [0, 1].map(|end| run.column("entries", &format!("/interval/{end}")));
    let points = most(high.iter().zip(&low).map(|(high, low)| 50.0 * (high - low)));
    let text = format!("{} heroes to {points:.1} points, in {:.0} s", low.len(), run.seconds);
    Ok(Figure { text, is_met: points <= 2.0 && run.seconds < 60.0 })
}

fn adventure(_: &Bench) -> Measured<Figure> {
    let run = run(&mut fluxhex("adventure", "lantern-road".as_ref(), "--runs 200 --seed 1"));
    let finished = run.number("/completed");
    let hardest = least(run.column("stages", "/win_rate"));
    let text = format!(
        "{:.0} s; {} finish, and the hardest stage is won by {}",
        run.seconds,
        percent(finished),
        percent(hardest)
    );
    let is_met = run.seconds < 30.0 && (0.1..=0.5).contains(&finished) && hardest >= 0.35;
    Ok(Figure { text, is_met })
}

fn loading(_: &Bench) -> Measured<Figure> {
    let milliseconds = |text: &str| {
        let started = Instant::now();
        Scenario::from_ron(text).expect("the scenario is valid");
        1e3 * started.elapsed().as_secs_f64()
    };
    let [small, large] = [cases::BENCHMARK, &cases::tenfold()]
        .map(|text| least((0..200).map(|_| milliseconds(text))));
    let text = format!("{:.1} times: {small:.2} ms and {large:.2} ms, best of 200", large / small);
    Ok(Figure { text, is_met: large <= 12.0 * small })
}
