//! The colours of fills and strokes.

use glam::{Vec3, Vec4};
use halation_monitor::preset::srgb_to_linear;
use resvg::usvg::{self, Opacity, Paint};

/// A colour with less linear light than this counts as black.
const BLACK: f32 = 0.03;

/// A paint as one colour of linear light, with its opacity last. A gradient gives its mean.
pub(super) fn flat_color(paint: &Paint, opacity: Opacity) -> Vec4 {
    let light =
        |color: usvg::Color| Vec3::from([color.red, color.green, color.blue].map(srgb_to_linear));
    let mean = |stops: &[usvg::Stop]| {
        let colors = stops.iter().map(|stop| light(stop.color()).extend(stop.opacity().get()));
        colors.sum::<Vec4>() / stops.len() as f32
    };
    let color = match paint {
        Paint::Color(color) => light(*color).extend(1.0),
        Paint::LinearGradient(gradient) => mean(gradient.stops()),
        Paint::RadialGradient(gradient) => mean(gradient.stops()),
        Paint::Pattern(_) => Vec4::ONE,
    };
    color.with_w(color.w * opacity.get())
}

/// A colour's hue at full strength, because a beam cannot draw darkness. Black is drawn white.
pub(super) fn beam_color(light: Vec3) -> Vec3 {
    if light.max_element() > BLACK { light / light.max_element() } else { Vec3::ONE }
}
