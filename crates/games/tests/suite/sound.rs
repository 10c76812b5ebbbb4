//! The synthesizer and every sound, from their samples.

use std::fmt::Write;

use ebur128::EbuR128;
use halation_games::sound::{Cue, Cues, Sound, Synth};
use halation_games::{
    GAMES, Listing, TICK_RATE, gates, kit, mothwatch, rubble, starshell, tennis, undertow,
};

use crate::references::reference;
use crate::signal::{amplitude, loudness, peak};
use crate::variants::variants;

pub const RATE: u32 = 48_000;

macro_rules! named {
    ($($module:ident: $($name:ident)*;)*) => {
        &[$($((concat!(stringify!($module), "::", stringify!($name)), $module::sounds::$name),)*)*]
    };
}

const SOUNDS: &[(&str, Sound)] = named! {
    rubble: THRUST FIRE CRACK EXPLOSION_SMALL EXPLOSION EXPLOSION_LARGE SIREN BEAM BOLT
        GLINT SCOOP SHATTER JUMP CHARGED CLANK GRAZE DRONE PULSE HAT PLUCK;
    undertow: SNAP POP CUT TEAR STING CHIP SPROUT STUNG DART TURN WATER MARIMBA SWELL;
    kit: BLIP ACCEPT FANFARE MISS BASS;
    mothwatch: WINGS SIPPING CRICKETS THROW CATCH STRIKE GLANCE DASH SONAR
        STUNG GATHER KINDLE GUTTER BIRDSONG CHIME;
    starshell: ROCKET CROWD LAUNCH BOOM CRACKLE SPLASH HONK CHEER HORN;
    tennis: RACKET KNOCK BELL;
    gates: WIND TUG PASS TEAR HARP;
};

#[track_caller]
fn assert_near(found: f32, wanted: f32, tolerance: f32, what: impl std::fmt::Debug) {
    assert!((found / wanted - 1.0).abs() <= tolerance, "{what:?}: {found} is not near {wanted}");
}

/// The left channel of a cue, which is held for `ticks` if it is a held one.
pub fn render(cue: Cue, rate: u32, ticks: u32, seconds: u32) -> Vec<f32> {
    let (mut synth, mut samples) = (Synth::new(rate), Vec::new());
    for tick in 0..60 * seconds {
        let mut cues = Cues::default();
        if tick == 0 || cue.sound.is_held() && tick < ticks {
            cues.play(cue);
        }
        synth.cue(&cues);
        samples.resize_with(((tick + 1) * rate / 60) as usize, || synth.sample()[0]);
    }
    samples
}

#[test]
fn every_sound_starts_softly_is_heard_and_ends() {
    for &(name, sound) in SOUNDS {
        let samples = render(sound.cue(), RATE, 60, 5);
        let top = peak(&samples);
        let first = peak(&samples[..4]);
        let last = peak(&samples[230_000..]);
        assert!(top > 0.01 && first < 0.05 * top && last < 2e-3, "{name}: {first} {top} {last}");
    }
}

#[test]
fn pitch_and_loudness_do_not_depend_on_the_rate() {
    for rate in [16_000, 44_100, 192_000] {
        let bell = render(mothwatch::sounds::STRIKE.cue().pitch(7.0), rate, 1, 1);
        let strength =
            |hz: &u32| (1e6 * amplitude(&bell[..rate as usize / 5], rate, f64::from(*hz))) as u32;
        assert_near((400..2000).step_by(8).max_by_key(strength).unwrap() as f32, 880.0, 0.01, rate);
        for sound in [mothwatch::sounds::WINGS, mothwatch::sounds::DASH] {
            let [here, usual] =
                [rate, 48_000].map(|rate| loudness(&render(sound.cue(), rate, 60, 1)));
            assert_near(here, usual, 0.2, (sound, rate));
        }
    }
}

#[test]
fn a_tone_too_high_for_the_device_is_not_folded_back() {
    assert_eq!(peak(&render(mothwatch::sounds::GATHER.cue().pitch(24.0), 8000, 1, 1)), 0.0);
}

#[test]
fn sounds_are_placed_in_stereo() {
    let [near, far] = [-0.7, 0.7]
        .map(|pan| loudness(&render(mothwatch::sounds::CATCH.cue().pan(pan), RATE, 1, 1)[..8000]));
    assert!(near > 3.0 * far);
}

#[test]
fn a_held_sound_lasts_while_it_is_cued_and_not_through_a_stall() {
    let held = render(mothwatch::sounds::WINGS.cue(), RATE, 120, 4);
    assert_near(loudness(&held[72_000..96_000]), loudness(&held[24_000..48_000]), 0.1, "held");
    assert!(peak(&held[168_000..]) < 1e-3);

    let (mut synth, mut cues) = (Synth::new(RATE), Cues::default());
    cues.play(mothwatch::sounds::WINGS.cue());
    synth.cue(&cues);
    let stalled: Vec<_> = (0..96_000).map(|_| synth.sample()[0]).collect();
    assert!(peak(&stalled[..9600]) > 0.03 && peak(&stalled[90_000..]) < 1e-3);
}

#[test]
fn everything_at_once_neither_clips_nor_allocates() {
    let (mut synth, mut cues, mut top) = (Synth::new(RATE), Cues::default(), 0.0_f32);
    SOUNDS.iter().for_each(|(_, sound)| cues.play(sound.cue()));
    let allocations = allocation_counter::measure(|| {
        for _ in 0..30 {
            synth.cue(&cues.clone());
            top = (0..800).fold(top, |top, _| top.max(peak(&synth.sample())));
        }
    });
    assert!((0.7..0.9).contains(&top), "{top}");
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn every_sound_that_the_autopilots_make_is_listed_here() {
    for (listing, variant) in variants() {
        let mut game = (listing.start)(&variant, 1);
        for _ in 0..6000 {
            let mut cues = Cues::default();
            game.tick(game.autopilot(), &mut cues);
            let is_listed = |cue: &Cue| SOUNDS.iter().any(|(_, sound)| *sound == cue.sound);
            assert!(cues.iter().all(is_listed), "{variant}: {cues:?}");
        }
    }
}

/// The integrated loudness (EBU R 128) of the autopilot's first minute, in LUFS.
fn game_loudness(listing: &Listing, seed: u64) -> f64 {
    let mut meter = EbuR128::new(2, RATE, ebur128::Mode::I).unwrap();
    let mut game = (listing.start)(&listing.standard(), seed);
    let mut synth = Synth::new(RATE);
    for _ in 0..60 * TICK_RATE {
        let mut cues = Cues::default();
        game.tick(game.autopilot(), &mut cues);
        synth.cue(&cues);
        let frames = [(); (RATE / TICK_RATE) as usize].map(|()| synth.sample());
        meter.add_frames_f32(frames.as_flattened()).unwrap();
    }
    meter.loudness_global().unwrap()
}

#[test]
fn every_game_is_equally_loud() {
    let levels = GAMES.iter().map(|listing| (listing.name, game_loudness(listing, 1)));
    let levels: Vec<_> = levels.collect();
    println!("{levels:.1?}");
    assert!(levels.iter().all(|(_, lufs)| (lufs + 20.0).abs() < 1.0), "{levels:.1?}");
}

/// A sound's loudness in decibels, and then how often it crosses zero in semitones above 1 Hz, in
/// each of eight slices that grow longer.
fn fingerprint(sound: Sound) -> Vec<f32> {
    let samples = render(sound.cue(), RATE, 60, 2);
    let slices = (0..8).map(|n| &samples[1000 * n * n..1000 * (n + 1) * (n + 1)]);
    let decibels = |slice: &[f32]| 20.0 * libm::log10f(loudness(slice).max(1e-3));
    let pitch = |slice: &[f32]| {
        let crossings = slice.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        let hz = crossings as f32 * RATE as f32 / slice.len() as f32;
        if loudness(slice) > 1e-3 { 12.0 * libm::log2f(hz.max(1.0)) } else { 0.0 }
    };
    slices.clone().map(decibels).chain(slices.map(pitch)).collect()
}

#[test]
fn every_sound_matches_its_fingerprint() {
    let prints: Vec<_> = SOUNDS.iter().map(|&(name, sound)| (name, fingerprint(sound))).collect();
    let mut current = String::new();
    for (name, print) in &prints {
        let values: Vec<_> = print.iter().map(|value| format!("{value:6.1}")).collect();
        writeln!(current, "{name:28}{}", values.concat()).unwrap();
    }
    let expected = reference("sounds.txt", &current);
    assert_eq!(expected.lines().count(), prints.len());
    for (line, (name, print)) in expected.lines().zip(&prints) {
        let values = line.split_whitespace().skip(1).map(|word| word.parse::<f32>().unwrap());
        let is_close = values.zip(print).all(|(expected, found)| (expected - found).abs() < 1.0);
        assert!(line.starts_with(name) && is_close, "{name} is now {print:?}");
    }
}
