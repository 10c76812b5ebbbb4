//! The sounds of beam text, as cues for the synthesizer.

use halation_beam::text::{Sound, SoundName};
use halation_games::kit::sounds as kit;
use halation_games::rubble::sounds as rubble;
use halation_games::sound::{Cue, Cues};

/// Adds the sounds that start with a frame. One that is already among the cues is not doubled.
pub(super) fn add_started(sounds: &[Sound], cues: &mut Cues) {
    for cue in sounds.iter().map(to_cue).filter(|cue| !cue.sound.is_held()) {
        if !cues.iter().any(|other| other.sound == cue.sound && other.to_steps() == cue.to_steps())
        {
            cues.play(cue);
        }
    }
}

/// Adds the sounds that last while a frame is shown.
pub(super) fn add_held(sounds: &[Sound], cues: &mut Cues) {
    for cue in sounds.iter().map(to_cue).filter(|cue| cue.sound.is_held()) {
        // A frame that names a sound twice holds two of it.
        let voice = cues.iter().filter(|other| other.sound == cue.sound).count();
        cues.play(cue.voice(voice as u32));
    }
}

fn to_cue(&Sound { name, level, pan, pitch }: &Sound) -> Cue {
    let sound = match name {
        SoundName::Thrust => rubble::THRUST,
        SoundName::Siren => rubble::SIREN,
        SoundName::Fire => rubble::FIRE,
        SoundName::SmallExplosion => rubble::EXPLOSION_SMALL,
        SoundName::Explosion => rubble::EXPLOSION,
        SoundName::LargeExplosion => rubble::EXPLOSION_LARGE,
        SoundName::Blip => kit::BLIP,
        SoundName::Accept => kit::ACCEPT,
        SoundName::Fanfare => kit::FANFARE,
        SoundName::Miss => kit::MISS,
    };
    sound.cue().level(level).pan(pan).pitch(pitch)
}
