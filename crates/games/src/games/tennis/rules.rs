//! The rules of Tennis.

use glam::{Vec2, vec2};

use super::{art, sounds};
use crate::game::{Controls, Mode, Modifier, Variant};
use crate::kit::{self, Chance, Effects, GOLD, Ids, REST, cue_at, degree, play_tune};
use crate::sound::Cues;

pub const STANDARD: Mode = Mode::new("standard", "Ring the wall of bells with a steady ball");
pub const RALLY: Mode = Mode::new("rally", "A quickening ball, gongs, and legs that tire");
pub const VERSUS: Mode = Mode::new("versus", "Two at once: the first to five wins").versus();

pub const NARROW: Modifier = Modifier::new("narrow", "The paddle is a third shorter");

/// The court's corners.
pub const COURT: [Vec2; 2] = [vec2(32.0, 110.0), vec2(992.0, 590.0)];
pub const BELLS: usize = 12;
/// The ball's radius.
pub const BALL: f32 = 12.0;
/// The ball's first speed on each axis. Spin adds or takes half of it, and no more.
pub const SERVE: f32 = 4.0;
/// The ball waits on the server's paddle for this long, or until Fire or Up is pressed.
pub const SERVE_AFTER: u32 = 240;
/// A press this soon after a ball is ready is left over from before, and does not serve it.
const SERVE_DELAY: u32 = 20;
pub const PADDLE_SPEED: f32 = 20.0;
/// The speed that a paddle loses each tick once its key is let go.
pub const GLIDE: f32 = 10.0 / 3.0;
/// Half a paddle's thickness.
pub const THICK: f32 = 12.0;
/// How far a paddle's middle is from its end of the court.
const INSET: f32 = 60.0;
/// A gong's radius.
const GONG: f32 = 24.0;
const MOST_GONGS: usize = 4;
/// The points that win in versus.
pub const MATCH: u32 = 5;

const BASS_LINE: [i32; 16] =
    [0, REST, 3, REST, 2, REST, 3, 1, -1, REST, 2, REST, -2, REST, 1, REST];

#[derive(Clone, Copy, Debug)]
pub struct Paddle {
    pub place: Vec2,
    /// 1 if it sends the ball up, and −1 if down.
    pub facing: f32,
    pub speed: f32,
    /// From 0 to 1. Only a rally drains it.
    pub stamina: f32,
    pub points: u32,
    /// The tick of its last hit.
    pub hit_at: u32,
}

impl Paddle {
    fn serving_place(&self) -> Vec2 {
        self.place + vec2(0.0, self.facing * (THICK + BALL + 8.0))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Gong {
    pub id: u32,
    pub place: Vec2,
    /// The tick of its last knock.
    pub knocked: u32,
}

#[derive(Debug)]
pub struct Tennis {
    chance: Chance,
    pub mode: Mode,
    /// Half a paddle's width.
    pub reach: f32,
    pub ticks: u32,
    pub paddles: Vec<Paddle>,
    pub ball: Vec2,
    /// The ball's velocity at a pace of 1.
    pub course: Vec2,
    /// Where the ball was on earlier ticks, the latest first.
    pub wake: [Vec2; 8],
    /// How far the ball has turned, in radians.
    pub turned: f32,
    /// The paddle that the ball waits on, until it is served.
    pub server: Option<usize>,
    /// The ticks since this ball was made ready or, once it is served, since then.
    pub ball_age: u32,
    /// How often this ball has been returned.
    pub returns: u32,
    pub score: u32,
    /// The tick on which each bell was last rung.
    pub rung: [Option<u32>; BELLS],
    pub gongs: Vec<Gong>,
    ids: Ids,
    pub over: bool,
    pub effects: Effects,
}

impl Tennis {
    pub fn new(variant: &Variant, seed: u64) -> Self {
        let mode = [RALLY, VERSUS].into_iter().find(|&mode| variant.is(mode)).unwrap_or(STANDARD);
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
            paddles: ends
                .into_iter()
                .take(if mode == VERSUS { 2 } else { 1 })
                .map(paddle)
                .collect(),
            ball: Vec2::ZERO,
            course: Vec2::ZERO,
            wake: [Vec2::ZERO; 8],
            turned: 0.0,
            server: None,
            ball_age: 0,
            returns: 0,
            score: 0,
            rung: [None; BELLS],
            gongs: Vec::with_capacity(MOST_GONGS),
            ids: Ids::default(),
            over: false,
            effects: Effects::new(seed),
        };
        game.ready_ball(0);
        game
    }

    fn ready_ball(&mut self, server: usize) {
        let paddle = self.paddles[server];
        self.server = Some(server);
        self.ball = paddle.serving_place();
        self.course = SERVE * vec2(self.chance.sign(), paddle.facing);
        self.wake = [self.ball; 8];
        self.ball_age = 0;
        self.returns = 0;
    }

    fn await_serve(&mut self, controls: Controls, cues: &mut Cues) {
        let Some(server) = self.server else { return };
        self.ball = self.paddles[server].serving_place();
        let is_asked = (controls.fire || controls.thrust) && self.ball_age > SERVE_DELAY;
        if is_asked || self.ball_age == SERVE_AFTER {
            self.server = None;
            self.ball_age = 0;
            cues.play(cue_at(sounds::RACKET, self.ball));
        }
    }

    pub fn pace(&self) -> f32 {
        let doubling = match self.mode {
            RALLY => 3300.0,
            VERSUS => 1100.0,
            _ => f32::INFINITY,
        };
        (1.0 + self.ball_age as f32 / doubling).min(4.0)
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
        let paddle = &mut self.paddles[n];
        let half = vec2(self.reach, THICK);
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
        paddle.hit_at = self.ticks;
        self.returns += 1;
        cues.play(cue_at(sounds::RACKET, self.ball).pitch(2.0 - 2.0 * paddle.facing));
        if self.mode == VERSUS {
            self.score = self.score.max(self.returns);
        }
    }

    fn meet_gongs(&mut self, cues: &mut Cues) {
        for Gong { place, knocked, .. } in &mut self.gongs {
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
        self.course.y = -self.course.y;
        self.score += 1;
        self.rung[bell] = Some(self.ticks);
        self.effects.ripple(self.ball.with_y(COURT[1].y), art::bell_color(bell, BELLS));
        cues.play(cue_at(sounds::BELL, self.ball).pitch(degree(bell as i32 - 2)));
        if self.mode == RALLY && self.score.is_multiple_of(3) {
            if self.gongs.len() == MOST_GONGS {
                self.gongs.remove(0);
            }
            // Each of the last four has its own lane, so that they never touch.
            let lane = [1.0, 3.0, 0.0, 2.0][self.score as usize / 3 % MOST_GONGS];
            let x = 130.0 + 210.0 * lane + self.chance.within(0.0..130.0);
            let place = vec2(x, self.chance.within(380.0..470.0));
            self.gongs.push(Gong { id: self.ids.take(), place, knocked: self.ticks });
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
            self.ready_ball(loser);
        }
    }

    /// Moves on by one tick.
    pub fn step(&mut self, controls: Controls, cues: &mut Cues) {
        self.ticks += 1;
        self.effects.tick();
        if self.over {
            return;
        }
        self.ball_age += 1;
        self.wake.rotate_right(1);
        self.wake[0] = self.ball;
        if self.server.is_none() {
            self.ball += self.course * self.pace();
            self.turned -= 0.03 * self.course.x;
        }
        for (n, buttons) in
            [controls, controls.rival()].into_iter().enumerate().take(self.paddles.len())
        {
            self.run(n, buttons.steer());
            self.meet_paddle(n, cues);
        }
        self.await_serve(controls | controls.rival(), cues);
        self.meet_gongs(cues);
        self.meet_walls(cues);
        play_tune(&BASS_LINE, 16, self.ticks, kit::sounds::BASS.cue().level(0.45), cues);
    }
}
