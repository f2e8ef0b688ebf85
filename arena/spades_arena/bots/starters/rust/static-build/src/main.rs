//! Builds the bot as one static Linux program, bin/linux-PROCESSOR/bot.
//!
//! Rust's musl target does that from any system, but has to be installed. A Linux machine can
//! usually do without it for its own processor, by linking its glibc statically.

use std::env::{self, consts};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{error::Error, fs};

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<(), Box<dyn Error>> {
    let processor = env::args().nth(1).ok_or("Name x86_64 or aarch64.")?;
    let musl = format!("{processor}-unknown-linux-musl");
    let is_native = consts::OS == "linux" && consts::ARCH == processor;
    let (target, option) = if prints_a_path("rustc", &["--print=target-libdir", "--target", &musl]) {
        (musl, "-Clinker=rust-lld")
    } else if is_native && prints_a_path("cc", &["-print-file-name=libc.a"]) {
        let gnu = format!("{processor}-unknown-linux-gnu");
        (gnu, "-Ctarget-feature=+crt-static")
    } else {
        let fix = format!("rustup target add {musl}");
        return Err(format!("A static build for linux-{processor} needs: {fix}").into());
    };

    let status = Command::new("cargo")
        .args(["rustc", "--release", "--quiet", "--bin", "bot"])
        .args(["--target-dir", "target", "--target", &target, "--", option])
        .status()?;
    if !status.success() {
        return Err("The bot did not compile.".into());
    }
    let folder = format!("bin/linux-{processor}");
    fs::create_dir_all(&folder)?;
    fs::copy(format!("target/{target}/release/bot"), folder + "/bot")?;
    Ok(())
}

/// Both compilers print a path whether or not anything is there.
fn prints_a_path(program: &str, arguments: &[&str]) -> bool {
    let output = Command::new(program).args(arguments).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).exists())
}
