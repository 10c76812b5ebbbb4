//! Tennis, against a wall of tuned bells or a rival. See `docs/games.md`.
//!
//! Lengths are in field units and times in ticks.

mod draw;
pub mod sounds;
#[cfg(test)]
mod tests;

use glam::{Vec2, vec2};

use crate::game::{Badge, Controls, Game, Listing, Mode, Modifier, Variant, Verbs};
use crate::kit::{self, Chance, Effects, GOLD, REST, cue_at, degree, play_tune};
use crate::sound::Cues;
use halation_beam::Scene;

const STANDARD: Mode = Mode::new("standard", "Ring the wall of bells with a steady ball");
const RALLY: Mode = Mode::new("rally", "A quickening ball, gongs, and legs that tire");
const VERSUS: Mode = Mode::new("versus", "Two at once: the first to five wins").versus();

const NARROW: Modifier = Modifier::new("narrow", "The paddle is a third shorter");

const WARM_UP: Badge = Badge::new("Warm Up", "Score 10");
const METRONOME: Badge = Badge::new("Metronome", "Score 50");
const FULL_PEAL: Badge = Badge::new("Full Peal", "Ring every bell in one game");
const IRON_LEGS: Badge = Badge::new("Iron Legs", "Score 25 in a rally");
const DEUCE: Badge = Badge::new("Deuce", "Reach four all in versus");

/// Tennis's entry in the cabinet.
pub const LISTING: Listing =
    Listing::new("tennis", |variant, seed| Box::new(Tennis::new(variant, seed)))
        .goal(&["Keep the ball in play.", "A moving paddle gives it spin."])
        .verbs(Verbs::NONE.steer("move"))
        .modes(&[STANDARD, RALLY, VERSUS])
        .modifiers(&[NARROW])
        .badges(&[WARM_UP, METRONOME, FULL_PEAL, IRON_LEGS, DEUCE]);

/// The court's corners.
const COURT: [Vec2; 2] = [vec2(32.0, 110.0), vec2(992.0, 590.0)];
const BELLS: usize = 12;
const BALL: f32 = 12.0;
/// The ball's first speed on each axis. Spin adds or takes half of it, and no more.
const SERVE: f32 = 4.0;
const SERVE_AFTER: u32 = 70;
const PADDLE_SPEED: f32 = 20.0;
/// The speed that a paddle loses each tick once its key is let go.
const GLIDE: f32 = 10.0 / 3.0;
/// Half a paddle's thickness, and how far its middle is from its end of the court.
const THICK: f32 = 12.0;
const INSET: f32 = 60.0;
const GONG: f32 = 24.0;
const MOST_GONGS: usize = 4;
const MATCH: u32 = 5;

const WALK: [i32; 16] = [0, REST, 3, REST, 2, REST, 3, 1, -1, REST, 2, REST, -2, REST, 1, REST];

#[derive(Clone, Copy, Debug)]
struct Paddle {
    place: Vec2,
    /// 1 if it sends the ball up, and −1 if down.
    facing: f32,
    speed: f32,
    /// From 0 to 1. Only a rally drains it.
    stamina: f32,
    points: u32,
    /// The tick of its last hit.
    hit_at: u32,
}

#[derive(Debug)]
struct Tennis {
    chance: Chance,
    mode: Mode,
    /// Half a paddle's width.
    reach: f32,
    ticks: u32,
    paddles: Vec<Paddle>,
    ball: Vec2,
    /// The ball's velocity at a pace of 1.
    course: Vec2,
    /// Where it was on earlier ticks, the latest first.
    wake: [Vec2; 8],
    turned: f32,
    /// Ticks since this ball was put in play, and its returns.
    in_play: u32,
    returns: u32,
    score: u32,
    /// The tick on which each bell was last rung.
    rung: [Option<u32>; BELLS],
    /// Each gong's place, and the tick of its last knock.
    gongs: Vec<(Vec2, u32)>,
    over: bool,
    effects: Effects,
}

impl Tennis {
    fn new(variant: &Variant, seed: u64) -> Self {
        let mode = LISTING.mode_of(variant);
        let paddle = |(y, facing)| Paddle {
            place: vec2(512.0, y),
            facing,
            speed: 0.0,
            stamina: 1.0,
            points: 0,
            hit_at: 0,
        };
        let ends = [(COURT[0].y + INSET, 1.0), (COURT[1].y - INSET, -1.0)];
        let mut game = Self {
            chance: Chance::for_rules(seed),
            mode,
            reach: if variant.has(NARROW) { 40.0 } else { 60.0 },
            ticks: 0,
            paddles: ends.into_iter().take(1 + usize::from(mode == VERSUS)).map(paddle).collect(),
            ball: Vec2::ZERO,
            course: Vec2::ZERO,
            wake: [Vec2::ZERO; 8],
            turned: 0.0,
            in_play: 0,
            returns: 0,
            score: 0,
            rung: [None; BELLS],
            gongs: Vec::with_capacity(MOST_GONGS),
            over: false,
            effects: Effects::new(seed),
        };
        game.serve(0);
        game
    }

    fn serve(&mut self, server: usize) {
        let Paddle { place, facing, .. } = self.paddles[server];
        self.ball = place + vec2(0.0, facing * (THICK + BALL + 8.0));
        self.course = SERVE * vec2(self.chance.sign(), facing);
        (self.wake, self.in_play, self.returns) = ([self.ball; 8], 0, 0);
    }

    fn pace(&self) -> f32 {
        let doubling = match self.mode {
            RALLY => 3300.0,
            VERSUS => 1100.0,
            _ => f32::INFINITY,
        };
        (1.0 + self.in_play as f32 / doubling).min(4.0)
    }

    fn run(&mut self, n: usize, steer: f32) {
        let paddle = &mut self.paddles[n];
        paddle.speed = match steer {
            0.0 => paddle.speed - paddle.speed.clamp(-GLIDE, GLIDE),
            _ => steer * PADDLE_SPEED * (0.35 + 2.0 * paddle.stamina).min(1.0),
        };
        let free = paddle.place.x + paddle.speed;
        paddle.place.x = free.clamp(COURT[0].x + self.reach, COURT[1].x - self.reach);
        if paddle.place.x != free {
            paddle.speed = 0.0;
        }
        if self.mode == RALLY {
            paddle.stamina =
                (paddle.stamina + 0.0022 - 0.00075 * paddle.speed.abs()).clamp(0.0, 1.0);
        }
    }

    /// Only the course changes, and only towards open court, so the ball cannot stick.
    fn meet_paddle(&mut self, n: usize, cues: &mut Cues) {
        let (paddle, half) = (&mut self.paddles[n], vec2(self.reach, THICK));
        let offset = self.ball - paddle.place;
        let touching = offset.distance(offset.clamp(-half, half)) < BALL;
        if !touching || self.course.y * paddle.facing > 0.0 {
            return;
        }
        let way = self.course.x.signum();
        self.course.x = match self.mode {
            STANDARD => {
                let spin = if paddle.speed == 0.0 { 0.0 } else { paddle.speed.signum() * way };
                way * (self.course.x.abs() + spin * SERVE / 2.0).clamp(SERVE / 2.0, 1.5 * SERVE)
            }
            _ => (1.5 * SERVE * offset.x / self.reach + 0.05 * paddle.speed).clamp(-7.0, 7.0),
        };
        if offset.x.abs() > self.reach {
            self.course.x = self.course.x.abs().copysign(offset.x);
        }
        self.course.y = SERVE * paddle.facing;
        (paddle.hit_at, self.returns) = (self.ticks, self.returns + 1);
        cues.play(cue_at(sounds::RACKET, self.ball).pitch(2.0 - 2.0 * paddle.facing));
        if self.mode == VERSUS {
            self.score = self.score.max(self.returns);
        }
    }

    fn meet_gongs(&mut self, cues: &mut Cues) {
        for (place, knocked) in &mut self.gongs {
            let out = (self.ball - *place).normalize_or(Vec2::Y);
            if self.ball.distance(*place) < GONG + BALL && self.course.dot(out) < 0.0 {
                // It keeps its speed up and down, so that it never idles across the court.
                let bounced = self.course.reflect(out);
                self.course = vec2(bounced.x.clamp(-7.0, 7.0), SERVE.copysign(bounced.y));
                *knocked = self.ticks;
                self.ball = *place + out * (GONG + BALL);
                cues.play(cue_at(sounds::BELL, *place).pitch(-12.0).level(0.8));
            }
        }
    }

    fn meet_walls(&mut self, cues: &mut Cues) {
        let [low, high] = [COURT[0] + BALL, COURT[1] - BALL];
        if self.ball.x < low.x && self.course.x < 0.0 || self.ball.x > high.x && self.course.x > 0.0
        {
            self.course.x = -self.course.x;
            cues.play(cue_at(sounds::KNOCK, self.ball));
        }
        if self.ball.y < low.y {
            self.miss(0, cues);
        } else if self.ball.y > high.y && self.mode == VERSUS {
            self.miss(1, cues);
        } else if self.ball.y > high.y && self.course.y > 0.0 {
            self.ring(cues);
        }
    }

    fn ring(&mut self, cues: &mut Cues) {
        let across = (self.ball.x - COURT[0].x) / (COURT[1].x - COURT[0].x);
        let bell = ((across * BELLS as f32) as usize).min(BELLS - 1);
        (self.course.y, self.score) = (-self.course.y, self.score + 1);
        self.rung[bell] = Some(self.ticks);
        self.effects.ripple(self.ball.with_y(COURT[1].y), draw::bell_color(bell));
        cues.play(cue_at(sounds::BELL, self.ball).pitch(degree(bell as i32 - 2)));
        if self.mode == RALLY && self.score.is_multiple_of(3) {
            if self.gongs.len() == MOST_GONGS {
                self.gongs.remove(0);
            }
            // Each of the last four has its own lane, so that they never touch.
            let lane = [1.0, 3.0, 0.0, 2.0][self.score as usize / 3 % MOST_GONGS];
            let x = 130.0 + 210.0 * lane + self.chance.within(0.0..130.0);
            self.gongs.push((vec2(x, self.chance.within(380.0..470.0)), self.ticks));
        }
    }

    fn miss(&mut self, loser: usize, cues: &mut Cues) {
        self.effects.burst(self.ball, GOLD, 30.0);
        cues.play(cue_at(kit::sounds::MISS, self.ball));
        self.over = self.paddles.get_mut(1 - loser).is_none_or(|winner| {
            winner.points += 1;
            winner.points == MATCH
        });
        if !self.over {
            self.serve(loser);
        }
    }

    /// Which way a paddle should be pushed to meet the ball, allowing for its glide.
    fn chase(&self, paddle: &Paddle) -> f32 {
        let (left, width) = (COURT[0].x + BALL, COURT[1].x - COURT[0].x - 2.0 * BALL);
        let rise = (paddle.place.y - self.ball.y).abs() - THICK - BALL;
        let unfolded = self.ball.x - left + self.course.x * rise.max(0.0) / SERVE;
        let landing = left + width - (unfolded.rem_euclid(2.0 * width) - width).abs();
        // Its eye wanders, and more so as the ball quickens.
        let slip = 16.0 * self.pace() * libm::sinf(self.returns as f32 * 2.4 + self.ball.y * 0.002);
        let gap =
            landing + slip - paddle.place.x - paddle.speed * paddle.speed.abs() / (2.0 * GLIDE);
        let coming = self.course.y * paddle.facing < 0.0 && rise < 330.0;
        if coming && gap.abs() > 0.62 * self.reach { gap.signum() } else { 0.0 }
    }
}

impl Game for Tennis {
    fn tick(&mut self, controls: Controls, cues: &mut Cues) {
        self.ticks += 1;
        self.effects.tick();
        if self.over {
            return;
        }
        self.in_play += 1;
        self.wake.rotate_right(1);
        self.wake[0] = self.ball;
        if self.in_play > SERVE_AFTER {
            self.ball += self.course * self.pace();
            self.turned -= 0.03 * self.course.x;
        }
        for (n, hands) in
            [controls, controls.rival()].into_iter().enumerate().take(self.paddles.len())
        {
            self.run(n, hands.steer());
            self.meet_paddle(n, cues);
        }
        self.meet_gongs(cues);
        self.meet_walls(cues);
        play_tune(&WALK, 16, self.ticks, kit::sounds::BASS.cue().level(0.45), cues);
    }

    fn draw(&self, scene: &mut Scene) {
        draw::court(self, scene);
    }

    /// Bells rung; in versus, the longest rally.
    fn score(&self) -> u32 {
        self.score
    }

    fn is_over(&self) -> bool {
        self.over
    }

    fn autopilot(&self) -> Controls {
        let [near, far] =
            [0, 1].map(|n| self.paddles.get(n).map_or(0.0, |paddle| self.chase(paddle)));
        let push = |way: f32| Controls { left: way < 0.0, right: way > 0.0, ..Controls::NONE };
        push(near).with_rival(push(far))
    }

    fn has_earned(&self, badge: Badge) -> bool {
        match badge {
            WARM_UP => self.score >= 10,
            METRONOME => self.score >= 50,
            FULL_PEAL => self.rung.iter().all(Option::is_some),
            IRON_LEGS => self.mode == RALLY && self.score >= 25,
            DEUCE => self.paddles.iter().all(|paddle| paddle.points == MATCH - 1),
            _ => false,
        }
    }

    fn verdict(&self) -> &'static str {
        match self.paddles.iter().position(|paddle| paddle.points == MATCH) {
            Some(0) => "PLAYER 1 WINS",
            Some(_) => "PLAYER 2 WINS",
            None => "OUT",
        }
    }
}
