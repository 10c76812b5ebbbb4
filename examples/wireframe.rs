//! A spinning cube as raw video, from the minimal library:
//!
//!     cargo run --release --example wireframe | ffplay -f rawvideo -pixel_format rgba -video_size 640x480 -framerate 60 -

use std::io::{IsTerminal, Write, stdout};

use halation::beam::{DisplayList, FIELD, Stroke};
use halation::glam::{EulerRot, Quat, Vec3, uvec2};
use halation::monitor::{Encoding, Gpu, Offscreen};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if stdout().is_terminal() {
        return Err(
            "this writes raw video; pipe it to ffplay, as the example's first lines show".into()
        );
    }
    let mut offscreen = Offscreen::new(&Gpu::headless()?, uvec2(640, 480), Encoding::Srgb)?;
    let mut list = DisplayList::default();
    for time in (0..600).map(|frame| frame as f32 / 60.0) {
        let spin = Quat::from_euler(EulerRot::XYZ, 0.7 * time, time, 0.0);
        let corner = |n: u8| {
            let point =
                spin * Vec3::from([1, 2, 4].map(|bit| if n & bit == 0 { -1.0 } else { 1.0 }));
            FIELD / 2.0 + 800.0 * point.truncate() / (4.5 + point.z)
        };
        list.strokes.clear();
        for n in 0..8 {
            let neighbours = [1, 2, 4].into_iter().filter(|bit| n & bit == 0);
            list.strokes.extend(neighbours.map(|bit| Stroke::line(corner(n), corner(n | bit))));
        }
        stdout().write_all(&offscreen.render(&list, 1.0 / 60.0)?.bytes)?;
    }
    Ok(())
}
