//! Running the `fluxhex` of this build, and measuring it from outside.

use std::{
    fs,
    path::Path,
    process::{Command, Output, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

const FLUXHEX: &str = env!("CARGO_BIN_EXE_fluxhex");

/// A figure, or why it can't be had here.
pub type Measured<T> = Result<T, String>;

pub struct Run {
    pub stdout: Vec<u8>,
    pub seconds: f64,
    /// Of all its threads together. Where the system doesn't say, the same as `seconds`.
    pub cpu_seconds: f64,
}

impl Run {
    /// The number at a JSON pointer into what it printed.
    pub fn number(&self, pointer: &str) -> f64 {
        self.json().pointer(pointer).and_then(Value::as_f64).expect("the JSON has this number")
    }

    /// The number at `pointer` in each item of the list at `key`.
    pub fn column(&self, key: &str, pointer: &str) -> Vec<f64> {
        let json = self.json();
        let items = json[key].as_array().into_iter().flatten();
        items.filter_map(|item| item.pointer(pointer)?.as_f64()).collect()
    }

    pub fn text(&self, pointer: &str) -> Option<String> {
        self.json().pointer(pointer)?.as_str().map(str::to_owned)
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&self.stdout).expect("it printed JSON")
    }
}

/// `flags` are split at spaces, which a path may hold.
pub fn fluxhex(subcommand: &str, scenario: &Path, flags: &str) -> Command {
    let mut command = Command::new(FLUXHEX);
    command.arg(subcommand).arg(scenario).arg("--json").args(flags.split_whitespace());
    command
}

pub fn sim(scenario: &Path, flags: &str) -> Run {
    run(&mut fluxhex("sim", scenario, flags))
}

pub fn run(command: &mut Command) -> Run {
    let (started, cpu_before) = (Instant::now(), childrens_cpu_seconds());
    let Output { stdout, stderr, .. } = command.output().expect("the program starts");
    let seconds = started.elapsed().as_secs_f64();
    assert!(!stdout.is_empty(), "{command:?} failed: {}", String::from_utf8_lossy(&stderr));
    let cpu_seconds = childrens_cpu_seconds().zip(cpu_before).map(|(now, before)| now - before);
    Run { stdout, seconds, cpu_seconds: cpu_seconds.unwrap_or(seconds) }
}

fn childrens_cpu_seconds() -> Option<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    // `cutime` and `cstime`, counted from the end of the program's name.
    let fields = stat.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
    Some(fields.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<f64>>()? / TICKS_A_SECOND)
}

/// The instructions of a whole `sim` on one thread, and the run.
pub fn count_instructions(scenario: &Path, battles: u32, scratch: &Path) -> Measured<(f64, Run)> {
    Command::new("valgrind").arg("--version").output().map_err(|_| "valgrind is not installed")?;
    let sim = fluxhex("sim", scenario, &format!("--battles {battles} --seed 1 --threads 1"));
    let mut valgrind = Command::new("valgrind");
    valgrind.current_dir(scratch).args(["--tool=callgrind", "--callgrind-out-file=counts"]);
    let run = run(valgrind.arg(FLUXHEX).args(sim.get_args()));
    let counts = fs::read_to_string(scratch.join("counts")).map_err(|error| error.to_string())?;
    let total = counts.lines().find_map(|line| line.strip_prefix("summary: ")?.parse().ok());
    Ok((total.ok_or("callgrind gave no total")?, run))
}

/// The most memory that a command has had resident, in MiB.
pub fn peak_memory(mut command: Command) -> Measured<f64> {
    let high_water = |process: u32| {
        let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        line.split_whitespace().next()?.parse::<f64>().ok()
    };
    let mut peak = high_water(std::process::id()).map(|_| 0.0).ok_or("this needs Linux's /proc")?;
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("it starts");
    loop {
        thread::sleep(Duration::from_millis(10));
        peak = high_water(child.id()).unwrap_or(peak);
        if let Some(status) = child.try_wait().expect("it can be waited for") {
            assert!(status.success(), "{command:?} failed");
            return Ok(peak / 1024.0);
        }
    }
}
