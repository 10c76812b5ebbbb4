//! The monitor on a host's own device.

use glam::{uvec2, vec2};
use halation_beam::Stroke;
use halation_monitor::{Monitor, Preset};
use wgpu::TextureFormat::*;

use crate::picture::{GPU, list};

#[test]
fn it_draws_to_any_usual_format_on_a_device_with_no_features() {
    let gpu =
        halation_monitor::Gpu::with_features(GPU.adapter.clone(), wgpu::Features::empty()).unwrap();
    let line =
        list(&[Stroke { intensity: 0.5, ..Stroke::line(vec2(0.0, 390.0), vec2(1024.0, 390.0)) }]);
    let pictures =
        [Rgba8Unorm, Bgra8Unorm, Rgba8UnormSrgb, Bgra8UnormSrgb, Rgb10a2Unorm, Rgba16Float].map(
            |format| {
                let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
                    label: None,
                    size: wgpu::Extent3d { width: 64, height: 48, depth_or_array_layers: 1 },
                    mip_level_count: 1,
                    sample_count: 1,
                    dimension: wgpu::TextureDimension::D2,
                    format,
                    usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                    view_formats: &[],
                    texture_binding_view_dimension: None,
                });
                let mut monitor = Monitor::new(&gpu.device, &gpu.queue, format);
                monitor.preset = Preset::built_in("worn").unwrap();
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                monitor.draw(&mut encoder, &line, 1.0, &target.create_view(&Default::default()));
                gpu.queue.submit([encoder.finish()]);
                monitor.snapshot(&gpu).unwrap().wait(Vec::new()).unwrap()
            },
        );
    let first = &pictures[0];
    assert!(
        first.size == uvec2(64, 48)
            && first.bytes[4 * (23 * 64 + 32)] > first.bytes[4 * (23 * 64 + 32) + 2] + 9
    );
    for picture in &pictures {
        assert!(
            picture.bytes.iter().zip(&first.bytes).all(|(a, b)| a.abs_diff(*b) <= 1),
            "{:?}",
            picture.format
        );
    }
}
