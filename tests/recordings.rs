//! Plays the port scripts of `fixtures/vga` on a bare card, and compares with what DOSBox did.

mod common;

use std::fs;
use std::path::Path;

use common::{Picture, in_project};
use libtest_mimic::{Arguments, Trial};
use mode13h::{Frame, Rgb6, Vga, port};

fn main() {
    let files = fs::read_dir(in_project("tests/fixtures/vga")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let scripts = paths.filter(|path| path.extension().unwrap() == "vga");
    let trials: Vec<_> = scripts
        .map(|script| {
            Trial::test(script.file_stem().unwrap().display().to_string(), move || {
                check(&script);
                Ok(())
            })
        })
        .collect();
    assert!(!trials.is_empty());
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn check(script: &Path) {
    let mut player = Player::default();
    for line in fs::read_to_string(script).unwrap().lines() {
        let mut words = line.split('#').next().unwrap().split_whitespace();
        if let Some(command) = words.next() {
            player.play(command, &words.map(hex).collect::<Vec<_>>());
        }
    }
    let recorded = fs::read_to_string(script.with_extension("reads")).unwrap_or_default();
    assert_eq!(player.reads, recorded.lines().map(|byte| hex(byte) as u8).collect::<Vec<_>>());
    match player.picture {
        Some(frame) => compare(&frame, &Picture::from_png(script.with_extension("png"))),
        None => assert!(!player.reads.is_empty(), "the script checks nothing"),
    }
}

fn compare(frame: &Frame, recorded: &Picture) {
    for y in 0..frame.scanline_count() {
        for x in 0..frame.width() {
            let expected = recorded.at(x, y * recorded.height / frame.scanline_count());
            assert_eq!(frame.scanline(y).color(x), Rgb6::from_rgb8(expected), "({x}, {y})");
        }
    }
}

fn hex(word: &str) -> usize {
    usize::from_str_radix(word, 16).unwrap()
}

#[derive(Default)]
struct Player {
    vga: Vga,
    reads: Vec<u8>,
    has_waited: bool,
    picture: Option<Frame>,
}

impl Player {
    fn play(&mut self, command: &str, values: &[usize]) {
        let vga = &mut self.vga;
        let optional = |place: usize, default| values.get(place).copied().unwrap_or(default);
        match (command, values) {
            ("mode", [0x13]) => vga.set_mode_13h(),
            ("out", [port, bytes @ ..]) => {
                bytes.iter().for_each(|&byte| vga.outportb(*port as u16, byte as u8))
            }
            ("outw", [port, words @ ..]) => {
                words.iter().for_each(|&word| vga.outport(*port as u16, word as u16))
            }
            ("in", &[port]) => _ = vga.inportb(port as u16),
            ("read", &[port, ..]) => {
                let mask = optional(2, 0xff) as u8;
                self.reads.extend((0..optional(1, 1)).map(|_| vga.inportb(port as u16) & mask));
            }
            ("poke", [start, bytes @ ..]) => {
                (*start..).zip(bytes).for_each(|(at, &byte)| vga.poke(at, byte as u8))
            }
            ("peek", &[start, ..]) => {
                self.reads.extend((0..optional(1, 1)).map(|n| vga.peek(start + n)))
            }
            ("fill", &[start, count, byte]) => self.play("ramp", &[start, count, byte << 8, 0]),
            ("ramp", &[start, count, first, step]) => {
                (0..count).for_each(|n| vga.poke(start + n, ((first + n * step) >> 8) as u8));
            }
            ("frame", []) => {
                vga.wait_retrace();
                vga.inportb(port::STATUS);
                self.has_waited = true;
            }
            ("line", [0]) => while vga.inportb(port::STATUS) & port::STATUS_RETRACE != 0 {},
            ("line", &[scanline]) => {
                vga.wait_scanline(scanline);
                vga.inportb(port::STATUS);
            }
            ("picture", &[width, height]) => {
                if !self.has_waited {
                    vga.wait_retrace();
                }
                vga.wait_retrace();
                assert_eq!((vga.frame().width(), vga.frame().scanline_count()), (width, height));
                self.picture = Some(vga.frame().clone());
            }
            _ => panic!("bad command {command} {values:x?}"),
        }
    }
}
