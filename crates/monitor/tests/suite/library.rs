//! The monitor as a library: on a host's own device, over a host's scene, and from its public
//! types.

use std::sync::LazyLock;

use glam::{UVec2, Vec3, uvec2, vec2, vec3};
use halation_beam::{DisplayList, Stroke};
use halation_monitor::preset::{BUILT_IN, PARAMETERS, Value, srgb_to_linear};
use halation_monitor::{
    Encoding, Gpu, GpuError, Monitor, Offscreen, Overlay, Picture, Preset, Viewport, render_texture,
};
use wgpu::TextureFormat::{
    self, Bgra8Unorm, Bgra8UnormSrgb, Rgb10a2Unorm, Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float,
};

use crate::picture::{CENTRE, FRAME, GPU, Image, SMALL, list, preset};

/// Its rows need no padding to be copied, and its face leaves a bar at each side.
const SIZE: UVec2 = uvec2(128, 72);
const CODE: f32 = 1.0 / 255.0;

/// A device with wgpu's default features, limits and error handling.
struct Host {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

static HOST: LazyLock<Host> = LazyLock::new(|| {
    let request = GPU.adapter.request_device(&Default::default());
    let (device, queue) = pollster::block_on(request).unwrap();
    Host { device, queue }
});

impl Host {
    fn monitor(&self, format: TextureFormat, words: &str) -> Monitor {
        let mut monitor = Monitor::new(&self.device, &self.queue, format);
        monitor.preset = preset(words);
        monitor
    }

    /// Fills a target with one colour, lets `draw` record over it, and reads the target back.
    fn frame(
        &self,
        format: TextureFormat,
        scene: wgpu::Color,
        draw: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView),
    ) -> Picture {
        let view = render_texture(&self.device, "host target", SIZE, format);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(scene), ..Default::default() },
            })],
            ..Default::default()
        });
        draw(&mut encoder, &view);

        let row = SIZE.x * format.block_copy_size(None).unwrap();
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row * SIZE.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        let texture = view.texture();
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| sender.send(outcome).unwrap());
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        mapped.recv().unwrap().unwrap();
        Picture { size: SIZE, format, bytes: buffer.get_mapped_range(..).unwrap().to_vec() }
    }
}

fn bright_line() -> DisplayList {
    list(&[Stroke { intensity: 2.0, ..Stroke::line(vec2(0.0, 390.0), vec2(1024.0, 390.0)) }])
}

#[test]
fn it_draws_the_same_picture_to_any_usual_format_on_a_hosts_device() {
    let draw = |format| {
        let mut monitor = HOST.monitor(format, "worn");
        assert!(monitor.snapshot().is_none());
        let target = HOST.frame(format, wgpu::Color::RED, |encoder, view| {
            monitor.draw(encoder, &bright_line(), 1.0, view);
        });
        let snapshot = monitor.snapshot().unwrap().wait(Vec::new()).unwrap();
        [target, snapshot].map(Image::from)
    };
    let [expected, _] = draw(Rgba8Unorm);
    let on_line = expected.pixel(uvec2(64, 35));
    assert!(on_line.x > 0.4 && on_line.x > on_line.z + 0.1, "`worn` is yellow, not {on_line}");
    assert_eq!(expected.pixel(uvec2(5, 35)), Vec3::ZERO, "the bars are black");

    // Bgra8Unorm has the backdrop on a software adapter, which has tests of its own.
    for (format, codes) in
        [(Rgba8UnormSrgb, 1.5), (Bgra8UnormSrgb, 1.5), (Rgb10a2Unorm, 1.5), (Bgra8Unorm, 8.5)]
    {
        for image in draw(format) {
            assert!(image.difference(&expected.pixels) < codes * CODE, "{format:?}");
        }
    }

    let [linear, snapshot] = draw(Rgba16Float);
    assert!(snapshot.difference(&expected.pixels) < 1.5 * CODE);
    for (light, code) in linear.pixels.iter().zip(&expected.pixels) {
        let code = (code.x / CODE).round() as u8;
        let range = srgb_to_linear(code.saturating_sub(2))..=srgb_to_linear(code.saturating_add(2));
        assert!(range.contains(&light.x), "{light} is not code {code}");
    }
}

#[test]
fn a_viewport_replaces_a_hosts_scene_or_lies_over_it() {
    let scene = vec3(0.2, 0.0, 0.6);
    let origin = uvec2(40, 8);
    let size = uvec2(80, 48);
    for format in [Rgba8Unorm, Bgra8Unorm, Rgba16Float] {
        let mut monitor = HOST.monitor(format, "clean");
        let mut draw = |viewport| {
            let clear = wgpu::Color { r: 0.2, g: 0.0, b: 0.6, a: 1.0 };
            Image::from(HOST.frame(format, clear, |encoder, view| {
                monitor.draw_in(encoder, &bright_line(), 1.0, view, viewport);
            }))
        };
        let opaque = draw(Viewport::opaque(origin, size));
        let transparent = draw(Viewport::transparent(origin, size));
        assert!(opaque.pixel(origin + uvec2(40, 23)).y > 0.1, "{format:?}");
        assert_eq!(opaque.pixel(origin), Vec3::ZERO);
        assert_eq!(opaque.pixel(origin + size - 1), Vec3::ZERO);

        for pixel in (0..SIZE.element_product()).map(|n| uvec2(n % SIZE.x, n / SIZE.x)) {
            let is_inside = pixel.cmpge(origin).all() && pixel.cmplt(origin + size).all();
            let light = if is_inside { opaque.pixel(pixel) } else { Vec3::ZERO };
            let under = if format == Rgba16Float { scene } else { scene * (1.0 - light) };
            let found = transparent.pixel(pixel);
            assert!(found.abs_diff_eq(light + under, 1.5 * CODE), "{format:?} {pixel} {found}");
            assert!(is_inside || opaque.pixel(pixel).abs_diff_eq(scene, CODE));
        }
        let untouched = draw(Viewport::opaque(origin, UVec2::ZERO));
        assert!(untouched.pixels.iter().all(|pixel| pixel.abs_diff_eq(scene, CODE)));
    }
}

#[test]
fn a_transparent_picture_has_premultiplied_alpha() {
    let mut monitor = HOST.monitor(Rgba8Unorm, "scope room_light=0");
    let picture = HOST.frame(Rgba8Unorm, wgpu::Color::TRANSPARENT, |encoder, view| {
        let viewport = Viewport::transparent(UVec2::ZERO, SIZE);
        monitor.draw_in(encoder, &bright_line(), 1.0, view, viewport);
    });
    let pixels = picture.bytes.as_chunks::<4>().0;
    assert!(pixels.iter().all(|&[r, g, b, alpha]| alpha == r.max(g).max(b)));
    assert!(pixels[0][3] == 0 && pixels.iter().any(|pixel| pixel[3] > 100));
}

#[test]
fn hdr_white_and_headroom_can_change_without_losing_the_afterglow() {
    let hdr = |white, headroom| Encoding::Hdr { white, headroom };
    let afterglow = |before, after| {
        let mut offscreen = Offscreen::new(&GPU, SMALL, before).unwrap();
        offscreen.draw(&list(&[Stroke { intensity: 500.0, ..Stroke::dot(CENTRE) }]), 1.0).unwrap();
        offscreen.monitor.set_encoding(after);
        Image::from(offscreen.render(&list(&[]), FRAME).unwrap())
    };
    let changed = afterglow(hdr(1.0, 1.0), hdr(2.0, 5.0));
    assert!((8.0..10.0).contains(&changed.peak()), "{}", changed.peak());
    assert!(changed == afterglow(hdr(2.0, 5.0), hdr(2.0, 5.0)));
}

#[test]
fn a_pictures_format_names_the_order_of_its_bytes() {
    let red = list(&[Stroke { color: Vec3::X, ..Stroke::dot(CENTRE) }]);
    let brightest = |picture: &Picture| *picture.bytes.as_chunks::<4>().0.iter().max().unwrap();
    for format in [Rgba8Unorm, Bgra8Unorm] {
        let mut offscreen = Offscreen::with_format(&GPU, SIZE, Encoding::Srgb, format).unwrap();
        offscreen.monitor.preset = preset("clean");
        let rgba = offscreen.render(&red, FRAME).unwrap();
        let bgra = offscreen.start(&red, FRAME).wait_bgra(Vec::new()).unwrap();
        assert_eq!([rgba.format, bgra.format], [Rgba8Unorm, Bgra8Unorm]);
        assert!(matches!(brightest(&rgba), [100..=255, 0, 0, 255]), "{:?}", brightest(&rgba));
        assert!(matches!(brightest(&bgra), [0, 0, 100..=255, 255]), "{:?}", brightest(&bgra));
        assert_eq!(rgba.values(), bgra.values());
    }
}

#[test]
fn a_bad_size_says_what_is_wrong_with_it() {
    let error = |size| Offscreen::new(&GPU, size, Encoding::Srgb).err().unwrap();
    assert!(matches!(error(uvec2(0, 9)), GpuError::EmptyPicture));
    assert!(matches!(error(uvec2(GPU.size_limit() + 1, 1)), GpuError::TooLarge { .. }));
}

#[test]
#[should_panic(expected = "an overlay of size [2, 2] cannot have 3 pixels")]
fn an_overlay_must_have_its_own_size() {
    let overlay = Overlay { size: uvec2(2, 2), pixels: vec![[0; 4]; 3] };
    HOST.monitor(Rgba8Unorm, "clean").set_overlay(Some(&overlay));
}

#[test]
fn adapters_that_have_failed_are_skipped_until_none_is_left() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let mut failed = Vec::new();
    let error = loop {
        match Gpu::open_except(&instance, None, &failed) {
            Ok(gpu) => {
                assert!(!failed.contains(&gpu.adapter.get_info()));
                failed.push(gpu.adapter.get_info());
            }
            Err(error) => break error.to_string(),
        }
    };
    assert!(!failed.is_empty() && failed.iter().all(|info| error.contains(&info.name)), "{error}");
    assert!(error.contains("WGPU_POWER_PREF") && error.contains("WGPU_BACKEND"), "{error}");
}

#[test]
fn presets_and_parameters_can_be_listed_and_read_back() {
    for built_in in BUILT_IN {
        let preset = Preset::built_in(built_in.name).unwrap();
        for parameter in PARAMETERS {
            assert_eq!(preset.get(parameter.name), Some(parameter.value(&preset)));
        }
    }
    let changed = preset("radar tail-decay=900 phosphor=1,0.5,0 strobe=on");
    assert_eq!(changed.get("Tail-Decay"), Some(Value::Number(900.0)));
    assert_eq!(changed.get("phosphor"), Some(Value::Color(vec3(1.0, 0.5, 0.0))));
    assert_eq!(changed.get("strobe"), Some(Value::Switch(true)));
    assert_eq!(changed.get("overlay"), Some(Value::Text("rings".into())));
    assert_eq!(changed.get("tale"), None);
}
