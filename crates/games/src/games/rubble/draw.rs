//! The things on the field as figures.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2, vec3};
use halation_beam::{Align, Id, Outline, Pose, Scene, Stroke};
use libm::{cosf, sinf};

use super::art::{ART, CRYSTAL, ENERGY, EXHAUST, HOSTILE, HULL, MOLTEN, POWER, SIGHT_ID, STONE};
use super::crystal::Crystal;
use super::options::CHAIN;
use super::pod::{self, Pod, Power};
use super::rock::{ARRIVAL, Rock};
use super::tug::{JUMP_TICKS, State, Tug};
use super::ufo::{AIMING, LEAVING, Ufo, UfoKind, WARNING};
use super::weapons::{Blast, BlastKind, SHOT_SPEED, SHOT_TICKS, Shot};
use super::world::World;
use super::zone::{Zone, ZoneKind};
use crate::kit::{Chance, SHAPES, fade, least};

/// How long a fresh crack glows.
const COOLING: f32 = 55.0;
/// How long each zone is labelled at the start of a game.
const LABEL_TICKS: u32 = 600;

/// Specks within a radius of 1.
static DUST: LazyLock<Outline> = LazyLock::new(|| {
    let mut chance = Chance::for_looks(5);
    let speck = |_| Stroke {
        micros: chance.within(1.0..3.0),
        ..Stroke::dot(chance.direction() * chance.within(0.02..1.0).sqrt())
    };
    (0..44).map(speck).collect()
});

pub fn world(world: &World, scene: &mut Scene) {
    let time = world.ticks as f32;
    for it in &world.zones {
        zone(scene.thing(it.id), it, world.ticks);
    }
    let is_volatile = world.setup.has(CHAIN);
    for it in &world.rocks {
        rock(scene.thing(it.id), it, time, is_volatile && it.is_small());
    }
    for it in &world.crystals {
        crystal(scene.thing(it.id), it);
    }
    for it in &world.pods {
        pod(scene.thing(it.id), it);
    }
    for it in &world.ufos {
        ufo(scene.thing(it.id), it);
    }
    for it in &world.blasts {
        blast(scene.thing(it.id), it);
    }
    for it in &world.bolts {
        let light = 1.5 * (it.ticks_left as f32 / 12.0).min(1.0);
        let pose = Pose::at(it.body.place).turned(0.2 * it.ticks_left as f32);
        scene.thing(it.id).draw(&ART["bolt"], pose.lit(HOSTILE, light));
    }
    for it in &world.shots {
        shot(scene.thing(it.id), it);
    }
    if world.setup.has_gun() && world.tug.state == State::Flying {
        sight(scene, world);
    }
    tug(scene.thing(world.tug.id), &world.tug, time);
}

fn line(scene: &mut Scene, from: Vec2, to: Vec2, color: Vec3, intensity: f32) {
    scene.draw(&SHAPES["line"], Pose::between(from, to).lit(color, intensity));
}

fn circle(scene: &mut Scene, centre: Vec2, radius: f32, color: Vec3, intensity: f32) {
    let hoop = &ART["hoop"];
    scene.draw(hoop, Pose::at(centre).scaled(radius / hoop.radius()).lit(color, intensity));
}

fn rock(scene: &mut Scene, rock: &Rock, time: f32, is_volatile: bool) {
    let presence = if rock.is_solid() { 1.0 } else { (rock.age as f32 / ARRIVAL as f32).powi(2) };
    let pose = Pose::at(rock.body.place).turned(rock.angle);
    let color = if is_volatile { MOLTEN } else { STONE };
    scene.draw(&rock.outline, pose.lit(color, 0.62 * presence));
    let on_face = |local: Vec2| Pose { place: rock.point(local).place, ..pose };
    for crater in &rock.craters {
        let pose = on_face(crater.place).turned(crater.radius).scaled(crater.radius / 10.0);
        scene.draw(&ART["crater"], pose.lit(STONE, 0.13 * presence));
    }
    for &crystal in &rock.crystals {
        let pose = on_face(crystal).turned(crystal.x);
        scene.draw(&ART["crystal"], pose.scaled(0.8).lit(CRYSTAL, 0.8 * presence));
        glint(scene, pose.place, 0.045 * time + crystal.y, presence);
    }
    if is_volatile {
        let throb = 0.14 + 0.1 * sinf(0.12 * rock.age as f32);
        scene.draw(&SHAPES["dot"], Pose::at(rock.body.place).lit(EXHAUST, throb));
    }
    let heat = 1.0 - rock.age as f32 / COOLING;
    if heat > 0.0 {
        for ends in rock.shape.0[..rock.crack_corners].windows(2) {
            let [from, to] = [ends[0], ends[1]].map(|end| rock.point(end).place);
            line(scene, from, to, MOLTEN, 3.5 * heat * heat);
        }
    }
}

/// A star of light that flares briefly once in each turn of `phase`.
fn glint(scene: &mut Scene, place: Vec2, phase: f32, intensity: f32) {
    let flare = (4.0 * sinf(phase) - 3.0).max(0.0);
    let pose = Pose::at(place).scaled(1.0 + 14.0 * flare);
    scene.draw(&ART["glint"], pose.lit(CRYSTAL.lerp(Vec3::ONE, 0.5), intensity * (0.5 + flare)));
}

fn crystal(scene: &mut Scene, crystal: &Crystal) {
    let age = crystal.age as f32;
    let place = crystal.body.place;
    // It narrows and widens, as if it were turning on its long axis.
    let pose = Pose::at(place).turned(0.3).stretched(0.8 + 0.3 * cosf(0.11 * age), 1.15);
    scene.draw(&ART["crystal"], pose.lit(CRYSTAL, 1.5));
    glint(scene, place, 0.09 * age, 1.3);
    if crystal.is_pulled {
        line(scene, place, place - 6.0 * crystal.body.velocity, CRYSTAL, 0.35);
    }
}

fn pod(scene: &mut Scene, pod: &Pod) {
    let light = fade(pod.age, 0, pod::LIFETIME, 90.0);
    let emblem = match pod.power {
        Power::Shield => "pod-shield",
        Power::RapidFire => "pod-rapid",
        Power::Bomb => "pod-bomb",
    };
    let pose = Pose::at(pod.body.place).lit(POWER, 1.1 * light);
    scene.draw(&ART["pod"], pose.turned(0.02 * pod.age as f32).scaled(1.15));
    scene.draw(&ART[emblem], pose);
    let label = Pose::at(pod.body.place - 34.0 * Vec2::Y).lit(POWER, 0.35 * light);
    scene.write(pod.power.name(), Align::Centre, label);
}

fn ufo(scene: &mut Scene, ufo: &Ufo) {
    let place = ufo.body.place;
    let arriving = 1.0 - (ufo.age as f32 / WARNING as f32).min(1.0);
    let leaving = ufo.age.saturating_sub(ufo.leaves_at) as f32 / LEAVING as f32;
    let hull = &ART[if ufo.kind == UfoKind::Gunner { "gunner" } else { "poacher" }];
    // It unfolds from a flat line as it arrives, and folds up again to leave.
    let unfolded = (1.0 - arriving).powi(4) * (1.0 - leaving.powi(6));
    let pose = Pose::at(place).turned(-0.08 * ufo.body.velocity.x).stretched(1.0, unfolded);
    scene.draw(hull, pose.lit(HOSTILE, 1.25 * (1.0 - arriving)));
    let on_hull = |point: Vec2| place + (point * pose.scale).rotate_angle(pose.angle);
    for lamp in 0..3 {
        let turn = 0.09 * ufo.age as f32 + TAU * lamp as f32 / 3.0;
        let pose = Pose::at(on_hull(vec2(20.0 * sinf(turn), -2.0)));
        scene.draw(&SHAPES["dot"], pose.lit(HULL, 0.22 * unfolded * cosf(turn).max(0.0)));
    }
    let aiming = 1.0 - (ufo.reload as f32 / AIMING as f32).min(1.0);
    let gun = if ufo.is_leaving() { 0.0 } else { 1.2 * aiming * aiming };
    scene.draw(&SHAPES["dot"], Pose::at(on_hull(vec2(0.0, -16.0))).lit(HOSTILE, gun));
    let warp = arriving.max(leaving);
    circle(scene, place, 34.0 + 110.0 * warp * warp, HOSTILE, 1.6 * warp * (1.0 - warp));
    for n in 0..ufo.haul() {
        let x = 7.0 * (n as f32 - ufo.stolen as f32 / 2.0);
        let pose = Pose::at(on_hull(vec2(x, 11.0))).scaled(0.5);
        scene.draw(&ART["crystal"], pose.lit(CRYSTAL, unfolded));
    }
    if let Some(crystal) = ufo.beam {
        for n in 0..5 {
            let along = (n as f32 + 0.5) / 5.0;
            let pose = Pose::at(place.lerp(crystal, along)).turned((crystal - place).to_angle());
            let wave = 0.5 + 0.45 * sinf(0.3 * ufo.age as f32 + 1.6 * n as f32);
            scene.draw(&ART["beam-arc"], pose.scaled(0.6 + along).lit(HOSTILE, wave));
        }
    }
}

fn blast(scene: &mut Scene, blast: &Blast) {
    // Past half the field's height a ring would meet itself, so it has faded by then.
    const WIDEST: f32 = 400.0;
    let left = (1.0 - blast.radius / blast.reach().min(WIDEST)).max(0.0);
    let color = if blast.kind == BlastKind::Chain { EXHAUST } else { ENERGY };
    circle(scene, blast.place, blast.radius, color, 1.5 * left);
}

fn shot(scene: &mut Scene, shot: &Shot) {
    let place = shot.body.place;
    let light = (shot.ticks_left as f32 / 6.0).min(1.0);
    scene.draw(&SHAPES["dot"], Pose::at(place).lit(vec3(1.0, 0.9, 0.6), 1.5 * light));
    let trail = ((SHOT_TICKS - shot.ticks_left - 1) as f32).min(2.5);
    line(scene, place, place - trail * shot.body.velocity, HULL, 0.3 * light);
}

/// A faint line where a shot would cut the rock that it points at.
fn sight(scene: &mut Scene, world: &World) {
    let tug = &world.tug;
    let range = SHOT_SPEED * SHOT_TICKS as f32;
    let cuts = world.rocks.iter().filter(|rock| rock.is_solid()).filter_map(|rock| {
        // The rock will have moved by the time that a shot gets there.
        let approach = SHOT_SPEED * tug.facing() - rock.body.velocity;
        let chord = rock.shape.chord(rock.to_local(tug.body.place), rock.unturn(approach))?;
        (chord.entry.along * SHOT_SPEED < range).then_some((rock, chord))
    });
    if let Some((rock, chord)) = least(cuts, |(_, chord)| chord.entry.along) {
        let [from, to] = [chord.entry, chord.exit].map(|end| rock.point(end.point).place);
        // Each rock's line has its own id, so that it does not glide from one rock to another.
        let id = Id { thing: SIGHT_ID, part: rock.id };
        scene.put(id, &SHAPES["line"], Pose::between(from, to).lit(HULL, 0.07));
    }
}

fn tug(scene: &mut Scene, tug: &Tug, time: f32) {
    let place = tug.body.place;
    match tug.state {
        State::Flying => {}
        State::Gone(_) => return,
        State::Jumping { ticks_left, .. } => {
            let left = ticks_left as f32 / JUMP_TICKS as f32;
            return circle(scene, place, 14.0 + 170.0 * left * left, ENERGY, 1.3 - left);
        }
    }
    let pose = Pose::at(place).turned(tug.heading);
    scene.draw(&ART["tug"], pose.lit(HULL, 1.15));
    scene.draw(&ART["cab"], pose.lit(ENERGY, 0.25 + 1.2 * tug.charge.powi(8)));
    scene.draw(&ART["sight"], pose.lit(HULL, 0.5));
    let grace = (tug.grace as f32 / 60.0).min(1.0) * (0.5 + 0.25 * sinf(0.2 * time));
    scene.draw(&ART["shield"], Pose::at(place).lit(ENERGY, grace));
    let shield = if tug.has_shield { 0.7 } else { 0.0 };
    scene.draw(&ART["shield"], Pose::at(place).scaled(1.1).lit(POWER, shield));
    if tug.is_thrusting {
        for side in [-1.0, 1.0] {
            let nozzle = place + tug.facing().rotate(vec2(-15.0, 10.0 * side));
            let length = 21.0 + 5.0 * sinf(1.9 * time + side);
            let flame = Pose { place: nozzle, ..pose }.stretched(length, 1.0);
            scene.draw(&ART["flame"], flame.lit(EXHAUST, 1.5));
        }
    }
}

fn zone(scene: &mut Scene, zone: &Zone, ticks: u32) {
    let place = zone.body.place;
    let time = ticks as f32;
    let (label, color) = match zone.kind {
        ZoneKind::Well => {
            let color = vec3(0.6, 0.25, 1.0);
            // Rings fall inwards, and each is dark as it starts again from the outside.
            for ring in 0..3 {
                let left = 1.0 - (time / 200.0 + ring as f32 / 3.0).fract();
                circle(scene, place, 130.0 * left * left, color, 1.6 * left * (1.0 - left).powi(2));
            }
            scene.draw(&SHAPES["dot"], Pose::at(place).lit(color, 0.5));
            ("GRAVITY WELL", color)
        }
        ZoneKind::Dust => {
            let color = vec3(1.0, 0.6, 0.3);
            for spin in [0.002, -0.0013] {
                let pose =
                    Pose::at(place).turned(1.0 + spin * (time + 900.0)).scaled(zone.radius());
                scene.draw(&DUST, pose.lit(color, 0.7));
            }
            ("DUST SLOWS YOU", color)
        }
        ZoneKind::Magnet { sense } => {
            let swirl = &ART["swirl"];
            for arrow in 0..6 {
                let turn = sense * 0.006 * time + TAU * arrow as f32 / 6.0;
                let pose = Pose::at(place).turned(turn).stretched(1.0, sense);
                scene.draw(swirl, pose.scaled(zone.radius() / 100.0).lit(ENERGY, 0.13));
            }
            scene.draw(&ART["magnet"], Pose::at(place).lit(ENERGY, 0.25));
            ("BENDS SHOTS", ENERGY)
        }
    };
    if ticks < LABEL_TICKS {
        let pose = Pose::at(place - 44.0 * Vec2::Y).scaled(1.2);
        scene.write(label, Align::Centre, pose.lit(color, 0.6 * fade(ticks, 0, LABEL_TICKS, 60.0)));
    }
}
