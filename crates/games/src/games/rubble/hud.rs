//! The score line, the gauges and the banners.

use std::f32::consts::FRAC_PI_2;
use std::fmt;

use glam::{Vec2, vec2};
use halation_beam::{Align, Pose, Scene};

use super::art::{
    ART, CRYSTAL, ENERGY, GAUGE_ID, GRAZE_ID, HOSTILE, HULL, NOTES_ID, POWER, TUGS_LEFT_ID,
};
use super::options::Goal;
use super::rules::{CLAIM_TICKS, CLEAN_BONUS, GRAZE_REACH, INTERMISSION, Rules, TRIAL_FIELDS};
use super::space::FIELD;
use super::tug::Tug;
use super::world::World;
use crate::game::TICK_RATE;
use crate::kit::{self, SHAPES, SKY, Stopwatch, fade};

/// Where the first spare tug is, and the step to the next.
const FIRST_TUG: Vec2 = vec2(57.0, 686.0);
const TUG_SPACING: f32 = 24.0;
/// The baseline of the bottom line, and its gap from each side.
const FOOT: f32 = 40.0;
const MARGIN: f32 = 48.0;
/// The two ends of the capacitor's gauge.
const GAUGE: [Vec2; 2] = [vec2(104.0, FOOT + 6.0), vec2(224.0, FOOT + 6.0)];
/// The baseline of the first line that explains a modifier, and the step down to the next.
const FIRST_NOTE: f32 = 190.0;
const NOTE_SPACING: f32 = 22.0;
/// The last seconds of a claim are counted down.
const EXPIRY_WARNING: u32 = 15;
const BANNER_TICKS: u32 = 240;
const NOTE_TICKS: u32 = 420;

pub fn draw(world: &World, rules: &Rules, scene: &mut Scene) {
    score_line(world, rules, scene);
    scene.thing(TUGS_LEFT_ID);
    for n in 1..rules.tugs.left() {
        let pose = Pose::at(FIRST_TUG + Vec2::X * TUG_SPACING * (n - 1) as f32);
        scene.draw(&ART["tug"], pose.turned(FRAC_PI_2).scaled(0.55).lit(HULL, 0.4));
    }
    if rules.ending.is_none() {
        gauges(&world.tug, scene.thing(GAUGE_ID));
        banner(world, rules, scene);
        notes(world, scene.thing(NOTES_ID));
    }
    if rules.graze > 0.0 {
        let ring = &ART["hoop"];
        let pose = Pose::at(world.tug.body.place).scaled(GRAZE_REACH / ring.radius());
        scene.thing(GRAZE_ID).draw(ring, pose.lit(CRYSTAL, 0.1 + rules.graze));
    }
}

fn score_line(world: &World, rules: &Rules, scene: &mut Scene) {
    let level = world.level + 1;
    let price = fmt::from_fn(|f| match rules.multiplier {
        1 => write!(f, "{}", rules.score),
        multiplier => write!(f, "{}  PRICE x{multiplier}", rules.score),
    });
    match world.setup.goal {
        Goal::Clearance => {
            let status =
                format_args!("FIELD {level}/{TRIAL_FIELDS}   ROCKS LEFT {}", world.rocks.len());
            kit::score_line(scene, Stopwatch(rules.score), status);
        }
        Goal::Crystals if world.setup.has_waves => {
            let status = format_args!("CLAIM {level}   CRYSTALS LEFT {}", world.crystals_left());
            kit::score_line(scene, price, status);
        }
        Goal::Crystals => kit::score_line(scene, price, format_args!("SURVIVE   LEVEL {level}")),
        Goal::Daring => kit::score_line(scene, price, format_args!("FLY CLOSE   LEVEL {level}")),
    }
}

/// The capacitor on the left, with the risk of jumping now, and any bombs on the right.
fn gauges(tug: &Tug, scene: &mut Scene) {
    let text = |x| Pose::at(vec2(x, FOOT)).scaled(1.2);
    let [empty, full] = GAUGE;
    let is_full = tug.charge == 1.0;
    let color = if is_full { ENERGY } else { HOSTILE };
    scene.write("JUMP", Align::Left, text(MARGIN).lit(color, 0.45));
    scene.draw(&SHAPES["line"], Pose::between(empty, full).lit(color, 0.08));
    scene.draw(&SHAPES["line"], Pose::between(empty, empty.lerp(full, tug.charge)).lit(color, 0.9));
    if !is_full {
        let percent = 10.0 * (10.0 * Tug::jump_risk(tug.charge)).ceil();
        let pose = text(full.x + 14.0).lit(HOSTILE, 0.6);
        scene.write(format_args!("RISK {percent}%"), Align::Left, pose);
    }
    if tug.bombs > 0 {
        let pose = text(FIELD.size.x - MARGIN).lit(POWER, 0.6);
        scene.write(format_args!("BOMB x{}: PRESS DOWN", tug.bombs), Align::Right, pose);
    }
}

fn banner(world: &World, rules: &Rules, scene: &mut Scene) {
    let setup = &world.setup;
    let is_trial = setup.goal == Goal::Clearance;
    if let Some(ticks_left) = rules.intermission {
        let light = fade(ticks_left, 0, INTERMISSION, 25.0);
        if is_trial {
            kit::banner(scene, "Field clear", "", light);
        } else if rules.is_clean {
            kit::banner(scene, "Clean claim", format_args!("Bonus {CLEAN_BONUS}"), light);
        } else if rules.level_ticks == CLAIM_TICKS {
            kit::banner(scene, "Claim expired", "", light);
        } else {
            kit::banner(scene, "Worked out", "", light);
        }
        return;
    }
    let seconds_left = CLAIM_TICKS.saturating_sub(rules.level_ticks).div_ceil(TICK_RATE);
    if !is_trial && seconds_left <= EXPIRY_WARNING {
        return kit::banner(scene, "", format_args!("The claim expires in {seconds_left}"), 1.0);
    }
    let hint = match world.level {
        0 => setup.hint,
        1 if setup.goal == Goal::Crystals => {
            "Each crystal raises the price, and each loss halves it"
        }
        _ => "",
    };
    let noun = match setup.has_waves {
        true if is_trial => "Field",
        true => "Claim",
        false => "Level",
    };
    let light = fade(rules.level_ticks, 0, BANNER_TICKS, 30.0);
    kit::banner(scene, format_args!("{noun} {}", world.level + 1), hint, light);
}

/// Says what each modifier does, at the start of a game.
fn notes(world: &World, scene: &mut Scene) {
    let light = 0.5 * fade(world.ticks, 0, NOTE_TICKS, 40.0);
    if light > 0.0 {
        for (n, modifier) in world.setup.modifiers().enumerate() {
            let place = vec2(FIELD.centre().x, FIRST_NOTE - NOTE_SPACING * n as f32);
            scene.write(modifier.about, Align::Centre, Pose::at(place).scaled(1.2).lit(SKY, light));
        }
    }
}
