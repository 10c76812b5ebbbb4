//! Turns what happens into sound, debris, pop-ups and shake. None of it changes the game.

use glam::{Vec2, Vec3, vec2};
use halation_beam::Scene;
use libm::sinf;

use super::art::{ART, CRYSTAL, ENERGY, EXHAUST, HOSTILE, HULL, MOLTEN, POWER, STONE};
use super::backdrop::Backdrop;
use super::debris::Debris;
use super::event::Event;
use super::music::Music;
use super::rock::Rock;
use super::rules::Rules;
use super::sounds;
use super::space::{Body, FIELD};
use super::ufo::UfoKind;
use super::world::World;
use crate::kit::{self, Effects, degree};
use crate::sound::{Cue, Cues, Sound};

/// The furthest that the picture shakes, in field units.
const MAX_SHAKE: f32 = 5.0;
/// Rocks that crumble within this many ticks of one another share one sound, which avoids a roar.
const CRUMBLE_SPACING: u32 = 4;

#[derive(Clone, Debug)]
pub struct Feedback {
    pub music: Music,
    backdrop: Backdrop,
    debris: Debris,
    effects: Effects,
    /// How far the picture shakes, in field units.
    shake: f32,
    ticks: u32,
    last_crumble: u32,
}

fn at(sound: Sound, place: Vec2) -> Cue {
    kit::cue_in(FIELD, sound, FIELD.wrap(place))
}

fn still(place: Vec2) -> Body {
    Body::new(place, Vec2::ZERO)
}

/// Moves a pop-up's place clear of the field's edges and the score line.
fn inside(place: Vec2) -> Vec2 {
    FIELD.wrap(place).clamp(vec2(100.0, 0.0), FIELD.size - vec2(100.0, 130.0))
}

/// A lighter rock rings higher: this many semitones above one of `reference` mass.
fn pitch_of(mass: f32, reference: f32) -> f32 {
    (-3.0 * libm::log2f(mass / reference)).clamp(-5.0, 6.0)
}

impl Feedback {
    pub fn new(seed: u64) -> Self {
        Self {
            music: Music::default(),
            backdrop: Backdrop::default(),
            debris: Debris::new(seed),
            effects: Effects::new(seed),
            shake: 0.0,
            ticks: 0,
            last_crumble: 0,
        }
    }

    pub fn tick(&mut self, world: &World, rules: &Rules, cues: &mut Cues) {
        self.ticks += 1;
        self.shake *= 0.88;
        self.debris.tick();
        self.effects.tick();
        self.backdrop.tick(world.tug.flying().unwrap_or_default().velocity);
        // Held sounds go first, so that a tick with too many cues never interrupts one.
        if rules.ending.is_none() {
            self.hold_sounds(world, rules, cues);
            self.music.play(world, rules.tugs.left(), cues);
        }
        for event in &world.events {
            self.show(event, world);
            if let Some(cue) = self.sound_of(event) {
                cues.play(cue);
            }
        }
        let tug = &world.tug;
        if tug.is_thrusting && self.ticks.is_multiple_of(2) {
            let side = if self.ticks.is_multiple_of(4) { 10.0 } else { -10.0 };
            let nozzle = tug.body.place + tug.facing().rotate(vec2(-26.0, side));
            self.debris
                .ember(Body::new(nozzle, 0.5 * tug.body.velocity - 2.4 * tug.facing()), EXHAUST);
        }
    }

    fn hold_sounds(&self, world: &World, rules: &Rules, cues: &mut Cues) {
        let tug = &world.tug;
        if tug.is_thrusting {
            cues.play(at(sounds::THRUST, tug.body.place).pitch(0.5 * tug.body.velocity.length()));
        }
        if rules.graze > 0.0 {
            cues.play(at(sounds::GRAZE, tug.body.place).pitch(12.0 * rules.graze));
        }
        // However many sirens there are, together they are about as loud as one.
        let level = (world.ufos.len() as f32).sqrt().recip();
        for ufo in &world.ufos {
            let kind = if ufo.kind == UfoKind::Gunner { -5.0 } else { 0.0 };
            let pitch = kind + degree(ufo.stolen as i32);
            let level = if ufo.has_arrived() { 0.7 * level } else { level };
            cues.play(at(sounds::SIREN, ufo.body.place).voice(ufo.id).pitch(pitch).level(level));
            if ufo.beam.is_some() {
                cues.play(at(sounds::BEAM, ufo.body.place).voice(ufo.id));
            }
        }
    }

    fn sound_of(&mut self, event: &Event) -> Option<Cue> {
        Some(match *event {
            Event::Fired(place) => at(sounds::FIRE, place).pitch(0.4 * sinf(self.ticks as f32)),
            Event::Cut { place, mass, .. } => {
                at(sounds::CRACK, place).pitch(pitch_of(mass, 6000.0))
            }
            Event::Crumbled(ref rock) => return self.crumble_sound(rock),
            Event::Bounced { place, speed } if speed > 0.3 => {
                at(sounds::CLANK, place).pitch(-7.0).level((0.45 * speed).min(0.8))
            }
            Event::CrystalFreed(place) => at(sounds::GLINT, place),
            Event::CrystalShattered(place) => at(sounds::SHATTER, place),
            Event::CrystalStolen(place) => at(sounds::SCOOP, place).pitch(-13.0),
            Event::Scored { place, multiplier, .. } => {
                at(sounds::SCOOP, place).pitch(degree(multiplier as i32 - 2))
            }
            Event::ClockStopped(place) => at(sounds::SCOOP, place),
            Event::UfoFired(place) => at(sounds::BOLT, place),
            Event::UfoDamaged(place) | Event::ShieldSpent(place) => at(sounds::CLANK, place),
            Event::UfoDestroyed { body, .. } => at(sounds::EXPLOSION, body.place),
            Event::UfoLeft { place, .. } => at(sounds::JUMP, place).pitch(7.0).level(0.5),
            Event::Jumped(place) => at(sounds::JUMP, place),
            Event::Charged => sounds::CHARGED.cue(),
            Event::Wrecked { body, .. } => at(sounds::EXPLOSION_LARGE, body.place),
            Event::Bombed(place) => at(sounds::EXPLOSION_LARGE, place).pitch(3.0),
            Event::PodTaken { place, .. } => at(kit::sounds::ACCEPT, place),
            Event::ExtraTug => kit::sounds::FANFARE.cue().pitch(7.0),
            Event::WaveCleared { .. } => kit::sounds::FANFARE.cue(),
            Event::Bounced { .. }
            | Event::CrystalScooped(_)
            | Event::BoltStopped(_)
            | Event::Landed { .. } => return None,
        })
    }

    fn crumble_sound(&mut self, rock: &Rock) -> Option<Cue> {
        if rock.is_dust() || self.ticks < self.last_crumble + CRUMBLE_SPACING {
            return None;
        }
        self.last_crumble = self.ticks;
        Some(if rock.is_small() {
            at(sounds::EXPLOSION_SMALL, rock.body.place).pitch(pitch_of(rock.mass, 1000.0))
        } else {
            at(sounds::EXPLOSION, rock.body.place).pitch(pitch_of(rock.mass, 6000.0)).level(0.7)
        })
    }

    fn show(&mut self, event: &Event, world: &World) {
        match *event {
            Event::Cut { place, direction, mass } => {
                self.debris.spray(place, -55.0 * direction, MOLTEN);
                self.jolt(mass / 9000.0);
            }
            Event::Crumbled(ref rock) => {
                self.debris.dismantle(&rock.outline, rock.body, rock.angle, STONE, 34.0);
                self.debris.explode(rock.body, 20.0 + 1.2 * rock.mass.sqrt(), MOLTEN);
                self.jolt(rock.mass / 2500.0);
            }
            Event::Bounced { place, speed } if speed > 0.3 => self.sparks(place, MOLTEN),
            Event::CrystalFreed(place) => self.debris.shock(place, 26.0, CRYSTAL),
            Event::CrystalShattered(place) => {
                self.debris.dismantle(&ART["crystal"], still(place), 0.0, CRYSTAL, 45.0);
                self.debris.explode(still(place), 50.0, CRYSTAL);
                self.effects.caption(inside(place), "SHATTERED");
            }
            Event::UfoDamaged(place) | Event::BoltStopped(place) => self.sparks(place, HOSTILE),
            Event::UfoDestroyed { body, .. } => {
                self.debris.dismantle(&ART["poacher"], body, 0.0, HOSTILE, 60.0);
                self.debris.explode(body, 135.0, HOSTILE);
                self.debris.shock(body.place, 90.0, HOSTILE);
                self.jolt(3.0);
            }
            Event::UfoLeft { place, stolen } => {
                self.debris.shock(place, 70.0, HOSTILE);
                if stolen > 0 {
                    self.effects.caption(inside(place), "STOLEN");
                }
            }
            Event::Jumped(place) | Event::Landed { place, .. } => {
                self.debris.shock(place, 70.0, ENERGY)
            }
            Event::Wrecked { body, heading, is_overload } => {
                self.debris.dismantle(&ART["tug"], body, heading, HULL, 110.0);
                self.debris.explode(body, 210.0, EXHAUST);
                self.debris.shock(body.place, 150.0, HULL);
                self.jolt(MAX_SHAKE);
                if is_overload {
                    self.effects.caption(inside(body.place), "JUMPED TOO SOON");
                }
            }
            Event::PodTaken { place, power } => self.effects.caption(inside(place), power.name()),
            Event::ShieldSpent(place) => self.debris.shock(place, 80.0, POWER),
            Event::Bombed(_) => self.jolt(MAX_SHAKE),
            Event::Scored { place, points, multiplier } => {
                self.effects.points(inside(place), points, multiplier)
            }
            Event::ClockStopped(place) => self.effects.caption(inside(place), "CLOCK STOPPED"),
            Event::ExtraTug => {
                self.effects.caption(inside(world.tug.body.place - 90.0 * Vec2::Y), "EXTRA TUG")
            }
            _ => {}
        }
    }

    fn sparks(&mut self, place: Vec2, color: Vec3) {
        self.debris.explode(still(place), 24.0, color);
    }

    fn jolt(&mut self, distance: f32) {
        self.shake = self.shake.max(distance.min(MAX_SHAKE));
    }

    pub fn draw(&self, scene: &mut Scene) {
        let time = self.ticks as f32;
        scene.set_shake(self.shake * vec2(sinf(1.3 * time), sinf(1.7 * time + 1.0)));
        self.backdrop.draw(scene);
        self.debris.draw(scene);
        self.effects.draw(scene);
    }
}
