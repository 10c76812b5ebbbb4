//! What each mode and modifier changes.

use std::collections::BTreeSet;

use glam::{Vec2, vec2};

use super::stage::{FIRE, IDLE, TUG, add_square, count, fire_once, run, stage, start};
use crate::game::{Controls, Game};
use crate::games::rubble::event::Event;
use crate::games::rubble::pod::{Pod, Power};
use crate::games::rubble::space::Body;
use crate::games::rubble::zone::{Zone, ZoneKind};
use crate::games::rubble::{LISTING, Rubble};

/// What happens in 40 seconds to a tug that cannot be hurt.
fn watch(mode: &str) -> (Rubble, Vec<Event>) {
    let mut game = start(mode, &[], 1);
    game.world.tug.grace = u32::MAX;
    let events = run(&mut game, IDLE, 2400);
    (game, events)
}

#[test]
fn ufos_come_never_sometimes_or_in_packs() {
    let [never, sometimes, packs] = ["no-ufos", "standard", "bullet-hell"]
        .map(|mode| count!(watch(mode).1, Event::UfoFired(_)));
    assert!(never == 0 && sometimes > 3 && packs > 3 * sometimes, "{sometimes} {packs}");
}

#[test]
fn survival_adds_rocks_and_grows_harder_with_time_alone() {
    let (game, events) = watch("survival");
    assert!(game.world.level == 1 && game.world.rocks.len() > 6);
    assert_eq!(count!(events, Event::WaveCleared { .. }), 0);
}

#[test]
fn a_time_trial_is_won_by_clearing_three_fields_and_lost_at_its_limit() {
    let mut game = start("time-trial", &[], 1);
    while !game.is_over() {
        run(&mut game, IDLE, 100);
        game.world.rocks.clear();
    }
    assert!(game.is_won() && game.world.level == 2 && game.score() < 400);

    let mut game = start("time-trial", &[], 1);
    game.world.tug.grace = u32::MAX;
    run(&mut game, IDLE, 18_000);
    assert_eq!((game.is_over(), game.is_won(), game.verdict()), (true, false, "OUT OF TIME"));
}

#[test]
fn a_pacifist_has_no_gun_and_scores_more_near_a_rock() {
    let [far, near] = [200.0, 60.0].map(|distance| {
        let mut game = stage("pacifist", &[]);
        add_square(&mut game, TUG + vec2(distance, 0.0), 40.0);
        assert_eq!(count!(run(&mut game, FIRE, 60), Event::Fired(_)), 0);
        game.score()
    });
    assert!(far == 5 && near > 200, "{far} {near}");
}

#[test]
fn each_day_has_two_modifiers_and_takes_no_others() {
    let modifiers = |seed| start("daily", &[], seed).world.setup.modifiers().map(|it| it.name);
    let month: BTreeSet<Vec<_>> =
        (20_270_101..20_270_132).map(|day| modifiers(day).collect()).collect();
    assert!(month.len() > 8 && month.iter().all(|day| day.len() == 2));
    let refusal = LISTING.variant("pacifist", &["chain"]).unwrap_err().to_string();
    assert!(refusal.ends_with("it takes: gravity, friction, bounce, magnets"), "{refusal}");
    assert!(LISTING.variant("daily", &["bounce"]).is_err());
}

fn with_power(power: Power) -> Rubble {
    let mut game = stage("no-ufos", &["power-ups"]);
    game.world.pods.push(Pod { id: 99, body: Body::new(TUG, Vec2::ZERO), power, age: 0 });
    run(&mut game, IDLE, 1);
    game
}

#[test]
fn a_shield_takes_a_hit_rapid_fire_doubles_the_shots_and_a_bomb_clears_the_way() {
    let mut game = with_power(Power::Shield);
    add_square(&mut game, TUG + vec2(28.0, 0.0), 15.0).body.velocity.x = -3.0;
    assert_eq!(
        (count!(run(&mut game, IDLE, 5), Event::ShieldSpent(_)), game.rules.tugs.left()),
        (1, 4)
    );

    let shots = |power| count!(run(&mut with_power(power), FIRE, 84), Event::Fired(_));
    assert_eq!([Power::Shield, Power::RapidFire].map(shots), [6, 14]);

    let mut game = with_power(Power::Bomb);
    add_square(&mut game, TUG + vec2(0.0, 200.0), 60.0).crystals.push(Vec2::ZERO);
    let events = run(&mut game, Controls { down: true, ..IDLE }, 40);
    assert_eq!((game.world.rocks.len(), count!(events, Event::CrystalFreed(_))), (1, 1));
}

#[test]
fn wells_bend_everything_dust_slows_it_and_magnets_bend_only_shots() {
    let velocities = |kind| {
        let mut game = stage("no-ufos", &[]);
        let body = Body::new(TUG + vec2(80.0, 40.0), Vec2::ZERO);
        game.world.zones.push(Zone { id: 99, kind, body });
        add_square(&mut game, TUG + vec2(0.0, -40.0), 15.0).body.velocity = vec2(1.5, 0.0);
        fire_once(&mut game, 10);
        [game.world.shots[0].body.velocity, game.world.rocks[1].body.velocity]
    };
    let [shot, rock] = velocities(ZoneKind::Well);
    assert!(shot.y > 1.0 && rock.y > 0.05, "{shot} {rock}");
    let [shot, rock] = velocities(ZoneKind::Dust);
    assert!(shot.x < 11.0 && rock.x < 1.2 && shot.y == 0.0, "{shot} {rock}");
    let [shot, rock] = velocities(ZoneKind::Magnet { sense: -1.0 });
    assert!(shot.y < -4.0 && rock == vec2(1.5, 0.0), "{shot} {rock}");
}

#[test]
fn rocks_bounce_only_with_bounce() {
    for (with, bounces) in [(&[][..], false), (&["bounce"], true)] {
        let mut game = stage("no-ufos", with);
        add_square(&mut game, vec2(1300.0, 600.0), 20.0).body.velocity = Vec2::X;
        add_square(&mut game, vec2(40.0, 600.0), 40.0);
        run(&mut game, IDLE, 100);
        assert_eq!(game.world.rocks[2].body.velocity.x > 0.1, bounces);
    }
}

#[test]
fn explosions_set_off_neighbours_only_with_chain() {
    for (with, crumbled) in [(&[][..], 1), (&["chain"], 3)] {
        let mut game = stage("no-ufos", with);
        for y in [0.0, 70.0, 140.0, 300.0] {
            add_square(&mut game, TUG + vec2(200.0, y), 15.0);
        }
        assert_eq!(count!(fire_once(&mut game, 90), Event::Crumbled(_)), crumbled);
    }
}
