//! A player that sees what a person sees and presses the same buttons.

use super::rules::{BALL, COURT, GLIDE, Paddle, SERVE, THICK, Tennis};
use crate::game::Controls;

/// The ticks that it looks at a new ball before it serves.
const SERVE_PAUSE: u32 = 60;

pub fn controls(game: &Tennis) -> Controls {
    let [near, far] = [0, 1].map(|n| game.paddles.get(n).map_or(0.0, |paddle| chase(game, paddle)));
    let push = |way: f32| Controls { left: way < 0.0, right: way > 0.0, ..Controls::NONE };
    Controls { fire: game.server.is_some() && game.ball_age > SERVE_PAUSE, ..push(near) }
        .with_rival(push(far))
}

/// Which way a paddle should be pushed to meet the ball, allowing for its glide.
fn chase(game: &Tennis, paddle: &Paddle) -> f32 {
    let left = COURT[0].x + BALL;
    let width = COURT[1].x - COURT[0].x - 2.0 * BALL;
    let rise = (paddle.place.y - game.ball.y).abs() - THICK - BALL;
    let unfolded = game.ball.x - left + game.course.x * rise.max(0.0) / SERVE;
    let landing = left + width - (unfolded.rem_euclid(2.0 * width) - width).abs();
    // Its eye wanders, and more so as the ball quickens.
    let slip = 16.0 * game.pace() * libm::sinf(game.returns as f32 * 2.4 + game.ball.y * 0.002);
    let gap = landing + slip - paddle.place.x - paddle.speed * paddle.speed.abs() / (2.0 * GLIDE);
    let coming = game.course.y * paddle.facing < 0.0 && rise < 330.0;
    if coming && gap.abs() > 0.62 * game.reach { gap.signum() } else { 0.0 }
}
