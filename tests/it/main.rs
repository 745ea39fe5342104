//! Tests of the real binary, in one test binary so that it links once.

mod cases;
mod command_line;
mod exchange;
mod layers;
mod outputs;
mod records;
mod reports;
mod rules;
mod typed;
#[cfg(feature = "gui")]
mod window;

use std::process::{Command, Output};

/// The binary, run in the folder of the cases and with no display.
fn fluxhex(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fluxhex"));
    command.args(args).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The standard output of a run that must succeed.
fn stdout(args: &[&str]) -> String {
    let Output { status, stdout, stderr } = fluxhex(args).output().unwrap();
    assert!(status.success(), "{args:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn json(args: &[&str]) -> serde_json::Value {
    serde_json::from_str(&stdout(&[args, &["--json"]].concat())).unwrap()
}

/// The exit status and standard error.
fn failure(args: &[&str]) -> (Option<i32>, String) {
    let output = fluxhex(args).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}
