//! Times each demo through `mode13h render`, beside SDL2's blit of one frame.
//!
//! The peer needs a C compiler and `sdl2-config` (Debian: `libsdl2-dev`).

use std::error::Error;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FRAMES: u32 = 5000;
const RUNS: usize = 5;
const REAL_FRAME_SECONDS: f64 = 800.0 * 449.0 / 25_175_000.0;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let peer = folder.path().join("sdl2_blit");
    build_peer(&peer)?;
    let blit = median(|| Ok(output(&mut Command::new(&peer))?.trim().parse()?))?;
    println!("SDL2's blit: {:.0} µs. Medians of {RUNS} runs of {FRAMES} frames.\n", blit * 1e6);

    println!(
        "{:8} {:12} {:>10} {:>12} {:>8}",
        "demo", "output", "µs a frame", "x real time", "x SDL2"
    );
    for demo in ["sprites", "snow", "kefrens"] {
        for (label, out, piped) in
            [("PNG", "out.png", false), ("PPM, dropped", "-", false), ("PPM, piped", "-", true)]
        {
            let frame = median(|| seconds_per_frame(demo, out, piped, folder.path()))?;
            let (micros, real_time, ratio) =
                (frame * 1e6, REAL_FRAME_SECONDS / frame, frame / blit);
            println!("{demo:8} {label:12} {micros:10.0} {real_time:12.0} {ratio:8.1}");
        }
    }
    Ok(())
}

fn build_peer(path: &Path) -> Result<()> {
    let flags = output(Command::new("sdl2-config").args(["--cflags", "--libs"]))?;
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/sdl2_blit.c");
    output(Command::new("cc").args(["-O2", source, "-o"]).arg(path).args(flags.split_whitespace()))
        .map(drop)
}

/// The whole process is timed, start-up included.
fn seconds_per_frame(demo: &str, out: &str, piped: bool, folder: &Path) -> Result<f64> {
    let start = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_mode13h"))
        .args(["render", demo, "--frames", &FRAMES.to_string(), "--out", out])
        .current_dir(folder)
        .stdout(if piped { Stdio::piped() } else { Stdio::null() })
        .spawn()?;
    if let Some(pipe) = child.stdout.take() {
        io::copy(&mut io::BufReader::with_capacity(1 << 17, pipe), &mut io::sink())?;
    }
    if !child.wait()?.success() {
        return Err(format!("rendering {demo} failed").into());
    }
    Ok(start.elapsed().as_secs_f64() / f64::from(FRAMES))
}

fn median(mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut times = (0..RUNS).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

fn output(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .map_err(|cause| format!("{command:?}: {cause}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
