//! Seeded properties of cuts and collisions.

use glam::{Vec2, vec2};

use super::stage::{IDLE, add_square, count, run, stage};
use crate::games::rubble::event::Event;
use crate::games::rubble::rock::Rock;
use crate::games::rubble::space::{Body, FIELD, random_place};
use crate::games::rubble::weapons::SHOT_SPEED;
use crate::kit::{Chance, Ids};

/// A rock of any size, speed and spin. One in two lies across a corner of the field.
fn any_rock(chance: &mut Chance) -> Rock {
    let corner = 40.0 * chance.direction();
    let place = if chance.below(2) == 0 { corner } else { random_place(chance) };
    let body = Body::new(place, chance.within(0.0..4.0) * chance.direction());
    let mut rock = Rock::generate(0, body, chance.within(14.0..80.0), 0, chance);
    rock.spin = chance.within(-0.04..0.04);
    rock
}

/// The mass, the momentum along x and y, and the angular momentum about a point.
fn conserved(rocks: &[Rock], about: Body) -> [f32; 4] {
    let total = |of: &dyn Fn(&Rock) -> f32| rocks.iter().map(of).sum();
    let orbit = |rock: &Rock| about.offset(rock.body.place).perp_dot(rock.body.velocity);
    [
        total(&|rock| rock.mass),
        total(&|rock| rock.mass * rock.body.velocity.x),
        total(&|rock| rock.mass * rock.body.velocity.y),
        // A length of 50 units brings this to the scale of the others.
        total(&|rock| rock.inertia * rock.spin + rock.mass * orbit(rock)) / 50.0,
    ]
}

#[track_caller]
fn assert_conserved(before: [f32; 4], after: [f32; 4]) {
    let is_near = |n: usize| (before[n] - after[n]).abs() < 1e-3 * before[0] + 3.0;
    assert!((0..4).all(is_near), "{before:?} became {after:?}");
}

#[test]
fn cuts_conserve_area_and_momentum_and_the_pieces_fit_together() {
    let mut chance = Chance::for_rules(1);
    let mut cuts = 0;
    for _ in 0..400 {
        let mut rock = any_rock(&mut chance);
        // Cutting the pieces again reaches concave and thin shapes.
        while !rock.is_dust() {
            let direction = chance.direction();
            let origin =
                direction.perp() * chance.within(-0.9..0.9) * rock.radius() - 200.0 * direction;
            let Some(chord) = rock.shape.chord(origin, direction) else { continue };
            let mut pieces = rock.cut(&chord, &mut Ids::default(), &mut chance);
            let before = conserved(std::slice::from_ref(&rock), rock.body);
            assert_conserved(before, conserved(&pieces, rock.body));
            for _ in 0..12 {
                let local = chance.direction() * chance.within(0.0..rock.radius());
                let clearance =
                    |piece: &Rock| piece.shape.clearance(piece.to_local(rock.point(local).place));
                if pieces.iter().all(|piece| clearance(piece).abs() > 0.05)
                    && rock.shape.clearance(local).abs() > 1.0
                {
                    let owners = pieces.iter().filter(|piece| clearance(piece) < 0.0).count();
                    assert_eq!(owners, usize::from(rock.shape.contains(local)));
                }
            }
            rock = pieces.swap_remove(chance.below(pieces.len()));
            cuts += 1;
        }
    }
    assert!(cuts > 1000, "{cuts}");
}

#[test]
fn no_shot_passes_through_a_rock() {
    const SAMPLES: u32 = 16;
    let mut chance = Chance::for_rules(2);
    let mut hits = 0;
    for _ in 0..1500 {
        let mut rock = any_rock(&mut chance);
        let direction = chance.direction();
        let aside = direction.perp() * chance.within(-1.3..1.3) * rock.radius();
        let mut shot =
            Body::new(rock.body.place + aside - 130.0 * direction, SHOT_SPEED * direction);
        for _ in 0..20 {
            rock.drift(f32::INFINITY);
            shot.step();
            // How deep the shot went during this step, by brute force.
            let clearances = (0..=SAMPLES).map(|sample| {
                let ago = sample as f32 / SAMPLES as f32;
                let offset =
                    rock.body.offset(shot.place) - ago * (shot.velocity - rock.body.velocity);
                rock.shape.clearance(offset.rotate_angle(ago * rock.spin - rock.angle))
            });
            let nearest = clearances.fold(f32::INFINITY, f32::min);
            if rock.struck_by(shot).is_some() {
                assert!(nearest < 0.8, "a miss by {nearest} hit");
                hits += 1;
                break;
            }
            assert!(nearest > -0.3, "a shot went {nearest} deep");
        }
    }
    assert!((700..1400).contains(&hits), "{hits}");
}

#[test]
fn bounces_conserve_momentum_and_make_no_energy() {
    let energy = |rocks: &[Rock]| -> f32 {
        let of = |it: &Rock| {
            it.mass * it.body.velocity.length_squared() + it.inertia * it.spin * it.spin
        };
        rocks.iter().map(of).sum()
    };
    let mut chance = Chance::for_rules(3);
    let mut bounces = 0;
    for _ in 0..1500 {
        let mut rocks = [any_rock(&mut chance), any_rock(&mut chance)];
        let apart = 0.7 * (rocks[0].radius() + rocks[1].radius()) * chance.direction();
        rocks[1].body.place = FIELD.wrap(rocks[0].body.place + apart);
        let before = rocks.clone();
        let [first, second] = &mut rocks;
        if first.collide(second).is_some() {
            assert_conserved(conserved(&before, before[0].body), conserved(&rocks, before[0].body));
            assert!(energy(&rocks) < 1.0001 * energy(&before));
            bounces += 1;
        }
    }
    assert!(bounces > 200, "{bounces}");
}

#[test]
fn the_tug_collides_with_a_rocks_true_shape_across_any_edge() {
    for tug in [vec2(3.0, 300.0), vec2(500.0, 765.0), vec2(2.0, 2.0)] {
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            // Both are within the square's radius, but only the nearer touches its side.
            for (distance, wrecks) in [(68.0, 1), (74.0, 0)] {
                let mut game = stage("no-ufos", &[]);
                game.world.tug.body.place = tug;
                add_square(&mut game, tug + (distance + 3.0) * way, 60.0).body.velocity =
                    -3.0 * way;
                assert_eq!(count!(run(&mut game, IDLE, 1), Event::Wrecked { .. }), wrecks);
            }
        }
    }
}
