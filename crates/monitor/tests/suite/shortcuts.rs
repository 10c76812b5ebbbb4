//! The shortcuts that make a frame cheap, each against the exact picture.

use glam::{UVec2, Vec3, uvec2, vec3};
use halation_beam::FIELD;
use halation_monitor::preset::BUILT_IN;
use halation_monitor::{Encoding, Face, Gpu, Offscreen, Overlay, Rotation, WANTED_FEATURES};
use wgpu::{Backends, TextureFormat};

use crate::picture::{FRAME, GPU, Tube};
use crate::scene::scene;

/// The phosphor is faded only now and then, and only in lit tiles. A pixel that was drawn outside
/// them would come back white, and a tile that went dark too soon would lose its afterglow.
///
/// A tube with no tail shows each frame's beam alone, and this fades that in every pixel and frame.
fn compare_a_long_scene_with_fading_every_frame(backends: Backends) {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor });
    let gpu = Gpu::open(&instance, None).unwrap();
    let tube = |words: &str| {
        // The face is not a whole number of tiles.
        let offscreen = Offscreen::new(&gpu, uvec2(421, 301), Encoding::Light).unwrap();
        Tube::on(offscreen, &format!("color flash_decay=0 hum=1 jitter=0.3 {words}"))
    };
    let mut lingering = tube("tail=30 tail_decay=50 tail_color=1,0.5,0.25");
    let mut beam_alone = tube("tail=0");

    let has_full_floats = gpu.device.features().contains(WANTED_FEATURES);
    // Half floats lose a part in a thousand at each step of the afterglow.
    let rounding = if has_full_floats { 0.002 } else { 0.03 };
    let mut tail = vec![0.0; 421 * 301];
    for frame in 0..400 {
        // Frames are uneven, with a stall now and then.
        let elapsed = if frame % 97 == 96 { 0.3 } else { FRAME * [1.0, 0.4, 1.7][frame % 3] };
        let strokes = scene(frame as u16);
        let found = lingering.show(&strokes, elapsed);
        let beam = beam_alone.show(&strokes, elapsed);
        let kept = libm::expf(-elapsed as f32 / 0.05);
        for ((found, beam), tail) in found.pixels.iter().zip(beam.pixels).zip(&mut tail) {
            *tail = kept * *tail + (1.0 - kept) * beam.element_sum() / 3.0;
            let expected = 0.7 * beam + 0.3 * *tail * vec3(1.0, 0.5, 0.25);
            // An afterglow may be put out once it is down to the darkest code.
            let tolerance = 4e-4 + rounding * expected.max_element();
            assert!(found.abs_diff_eq(expected, tolerance), "{found} for {expected} in {frame}");
        }
    }
}

#[test]
fn a_long_moving_scene_matches_fading_every_frame() {
    compare_a_long_scene_with_fading_every_frame(Backends::PRIMARY);
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_moving_scene_matches_fading_every_frame_on_opengl() {
    compare_a_long_scene_with_fading_every_frame(Backends::GL);
}

/// A film whose tint changes smoothly down the face and sharply across it, with thin ruled lines.
fn ruled_film(size: UVec2) -> Overlay {
    let pixel = |at: UVec2| {
        let tint = (200 * at.y / size.y) as u8;
        if at.x % 180 == 77 || at.y % 180 == 50 {
            [230; 4]
        } else if at.x < size.x / 3 {
            [tint, 30, 200 - tint, 200]
        } else {
            [0; 4]
        }
    };
    let pixels = (0..size.element_product()).map(|n| pixel(uvec2(n % size.x, n / size.x)));
    Overlay { size, pixels: pixels.collect() }
}

/// A software adapter draws the backdrop to a Bgra8Unorm target, and shades every pixel of any
/// other.
#[test]
fn the_backdrop_is_within_4_codes_of_the_exact_picture_in_arcade_and_8_in_any_preset() {
    let size = uvec2(1920, 1080);
    let film = ruled_film(Face::new(size, FIELD, Rotation::None).size());
    for name in BUILT_IN.iter().map(|preset| preset.name) {
        let [quick, exact] = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm].map(|format| {
            let offscreen = Offscreen::with_format(&GPU, size, Encoding::Srgb, format).unwrap();
            let mut tube = Tube::on(offscreen, name);
            let monitor = &mut tube.offscreen.monitor;
            monitor.set_overlay(monitor.preset.overlay().map(|_| &film));
            tube.play(scene, 12)
        });
        let codes = (255.0 * quick.difference(&exact.pixels)).round();
        assert!(codes <= if name == "arcade" { 4.0 } else { 8.0 }, "{name} is {codes} codes out");
    }
}

#[test]
fn the_backdrop_ends_in_true_black_and_follows_a_change_of_overlay() {
    let size = uvec2(640, 480);
    let mut tube = Tube::encoded("arcade overlay_light=20", size, Encoding::Srgb);
    assert!(tube.play(scene, 5).peak() > 0.9);
    assert_eq!(tube.hold(&[], 60, 60).peak(), 0.0);

    let film = ruled_film(size);
    tube.offscreen.monitor.set_overlay(Some(&film));
    let ruled = tube.show(&[], FRAME);
    assert!(ruled.pixel(uvec2(257, 20)).y > 0.3 && ruled.pixel(uvec2(258, 20)) == Vec3::ZERO);
    assert!(ruled.pixel(uvec2(140, 140)).z > 0.1);
    tube.offscreen.monitor.set_overlay(None);
    assert_eq!(tube.show(&[], FRAME).peak(), 0.0);
}
