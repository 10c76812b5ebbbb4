//! Rubble's thrust, fire, explosions and siren, from their samples.

use halation_games::rubble::sounds::{
    EXPLOSION, EXPLOSION_LARGE, EXPLOSION_SMALL, FIRE, SIREN, THRUST,
};
use halation_games::sound::{Cues, Sound, Synth};

use crate::signal::{amplitude, loudness, peak};
use crate::sound::{RATE, render};

const MAIN: [Sound; 6] = [THRUST, FIRE, EXPLOSION_SMALL, EXPLOSION, EXPLOSION_LARGE, SIREN];

/// What small speakers make of some samples: they fall by 12 dB an octave below 300 Hz.
fn through_a_laptop(samples: &[f32]) -> Vec<f32> {
    let rate = std::f32::consts::TAU * 300.0 / RATE as f32;
    let mut lows = [0.0; 2];
    let high_pass = |sample: f32, low: &mut f32| {
        *low += rate * (sample - *low);
        sample - *low
    };
    samples.iter().map(|&sample| lows.iter_mut().fold(sample, high_pass)).collect()
}

#[test]
fn each_comes_through_a_laptops_speakers() {
    for (n, sound) in MAIN.into_iter().enumerate() {
        let samples = &render(sound.cue(), RATE, 60, 1)[..12_000];
        let heard = loudness(&through_a_laptop(samples));
        assert!(heard > 0.4 * loudness(samples) && heard > 0.02, "{n}: {heard}");
    }
}

#[test]
fn a_larger_explosion_is_louder_and_longer() {
    let explosions =
        [EXPLOSION_SMALL, EXPLOSION, EXPLOSION_LARGE].map(|it| render(it.cue(), RATE, 1, 4));
    let lengths = explosions.each_ref().map(|it| it.iter().rposition(|sample| sample.abs() > 0.01));
    let levels = explosions.each_ref().map(|it| loudness(it));
    assert!(lengths.is_sorted() && levels.is_sorted_by(|a, b| 1.3 * a < *b), "{levels:?}");
}

#[test]
fn the_siren_wails_over_more_than_a_fourth() {
    let samples = render(SIREN.echo(0.0).cue(), RATE, 120, 2);
    let strongest = |slice: &[f32]| {
        (440..800).step_by(10).max_by_key(|&hz| (1e5 * amplitude(slice, RATE, hz.into())) as u32)
    };
    let pitches: Vec<u32> = samples[24_000..].chunks(2400).filter_map(strongest).collect();
    assert!(3 * pitches.iter().max().unwrap() > 4 * pitches.iter().min().unwrap(), "{pitches:?}");
}

#[test]
fn two_sirens_are_heard_apart() {
    let mut cues = Cues::default();
    cues.play(SIREN.cue().voice(1).pan(-1.0));
    cues.play(SIREN.cue().voice(2).pan(1.0).pitch(-5.0));
    let mut synth = Synth::new(RATE);
    synth.cue(&cues);
    let (left, right): (Vec<f32>, Vec<f32>) = (0..9600).map(|_| synth.sample().into()).unzip();
    assert!(loudness(&left) > 0.02 && loudness(&right) > 0.02 && left != right);
}

/// A click is a step between samples that is larger than any within the steady sound.
#[test]
fn held_sounds_do_not_click_as_they_start_stop_or_move() {
    for sound in [THRUST, SIREN] {
        let mut synth = Synth::new(RATE);
        let mut samples = Vec::new();
        for tick in 0..240 {
            let mut cues = Cues::default();
            if tick % 23 < 11 {
                cues.play(sound.cue().pan(if tick % 7 < 3 { -1.0 } else { 1.0 }));
            }
            synth.cue(&cues);
            samples.extend((0..800).map(|_| synth.sample()[0]));
        }
        let steps =
            |samples: &[f32]| samples.windows(2).map(|it| it[1] - it[0]).collect::<Vec<_>>();
        let steady = render(sound.cue().pan(-1.0), RATE, 240, 4);
        assert!(peak(&steps(&samples)) < 1.1 * peak(&steps(&steady)));
    }
}

#[test]
fn together_they_stay_under_full_scale() {
    let mut cues = Cues::default();
    MAIN.into_iter().for_each(|sound| cues.play(sound.cue()));
    let mut synth = Synth::new(RATE);
    synth.cue(&cues);
    let samples: Vec<f32> = (0..RATE).flat_map(|_| synth.sample()).collect();
    let limited = samples.iter().filter(|sample| sample.abs() > 0.85).count();
    assert!(peak(&samples) < 0.89 && limited < 100, "{limited}");
}
