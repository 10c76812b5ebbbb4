//! The synthesizer, from its samples.

use std::f64::consts::TAU;

use halation_games::sound::{Cue, Cues, Sound, Synth};

use crate::picture::assert_near;

/// The left channel of a cue, which is held for `ticks` if it is a held one.
fn render(cue: Cue, rate: u32, ticks: u32, seconds: u32) -> Vec<f32> {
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

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// The amplitude at one frequency, through a Hann window.
pub fn amplitude(samples: &[f32], rate: u32, hz: f64) -> f32 {
    let (mut real, mut imaginary, count) = (0.0, 0.0, samples.len() as f64);
    for (n, &sample) in samples.iter().enumerate() {
        let sample = f64::from(sample) * (1.0 - (TAU * n as f64 / count).cos());
        let (sin, cos) = (TAU * hz * n as f64 / f64::from(rate)).sin_cos();
        (real, imaginary) = (real + sample * cos, imaginary + sample * sin);
    }
    (2.0 * real.hypot(imaginary) / count) as f32
}

#[test]
fn every_sound_starts_softly_is_heard_and_ends() {
    for &sound in Sound::ALL {
        let samples = render(sound.cue(), 48_000, 60, 5);
        let (top, first, last) = (peak(&samples), peak(&samples[..4]), peak(&samples[230_000..]));
        assert!(
            top > 0.015 && first < 0.05 * top && last < 2e-3,
            "{sound:?}: {first} {top} {last}"
        );
    }
}

#[test]
fn pitch_and_loudness_do_not_depend_on_the_rate() {
    for rate in [16_000, 44_100, 192_000] {
        let bell = render(Sound::Strike.cue().pitch(7.0), rate, 1, 1);
        let strength =
            |hz: &u32| (1e6 * amplitude(&bell[..rate as usize / 5], rate, f64::from(*hz))) as u32;
        assert_near((400..2000).step_by(8).max_by_key(strength).unwrap() as f32, 880.0, 0.01, rate);
        for sound in [Sound::Wings, Sound::Dash] {
            let [here, usual] =
                [rate, 48_000].map(|rate| loudness(&render(sound.cue(), rate, 60, 1)));
            assert_near(here, usual, 0.2, (sound, rate));
        }
    }
}

#[test]
fn a_tone_too_high_for_the_device_is_not_folded_back() {
    assert_eq!(peak(&render(Sound::Gather.cue().pitch(24.0), 8000, 1, 1)), 0.0);
}

#[test]
fn sounds_are_placed_in_stereo() {
    let [near, far] =
        [-0.7, 0.7].map(|pan| loudness(&render(Sound::Catch.cue().pan(pan), 48_000, 1, 1)[..8000]));
    assert!(near > 3.0 * far);
}

#[test]
fn a_held_sound_lasts_while_it_is_cued_and_not_through_a_stall() {
    let held = render(Sound::Wings.cue(), 48_000, 120, 4);
    assert_near(loudness(&held[72_000..96_000]), loudness(&held[24_000..48_000]), 0.1, "held");
    assert!(peak(&held[168_000..]) < 1e-3);

    let (mut synth, mut cues) = (Synth::new(48_000), Cues::default());
    cues.play(Sound::Wings.cue());
    synth.cue(&cues);
    let stalled: Vec<_> = (0..96_000).map(|_| synth.sample()[0]).collect();
    assert!(peak(&stalled[..9600]) > 0.03 && peak(&stalled[90_000..]) < 1e-3);
}

#[test]
fn everything_at_once_neither_clips_nor_allocates() {
    let (mut synth, mut cues, mut top) = (Synth::new(48_000), Cues::default(), 0.0_f32);
    Sound::ALL.iter().cycle().take(40).for_each(|sound| cues.play(sound.cue()));
    let allocations = allocation_counter::measure(|| {
        for _ in 0..30 {
            synth.cue(&cues.clone());
            top = (0..800).fold(top, |top, _| top.max(peak(&synth.sample())));
        }
    });
    assert!((0.7..0.9).contains(&top), "{top}");
    assert_eq!(allocations.count_total, 0);
}
