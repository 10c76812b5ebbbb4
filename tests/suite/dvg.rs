//! The Digital Vector Generator.

use glam::{Vec2, vec2};
use halation_beam::{DisplayList, Stroke, dvg};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::cli::assert_fails;
use crate::picture::assert_near;
use crate::program::Home;

fn run(memory: &[u16]) -> Vec<Stroke> {
    let mut list = DisplayList::default();
    dvg::run(memory, &mut list);
    list.strokes
}

/// How far each lit stroke goes, from the middle at a global scale.
fn travels(scale: u16, code: &[u16]) -> Vec<[f32; 2]> {
    let strokes = run(&[&[0xA200, scale << 12 | 0x200], code].concat());
    strokes.iter().map(|stroke| (stroke.to - stroke.from).to_array()).collect()
}

#[test]
fn dvg_vectors_follow_their_signs_and_scales() {
    assert_eq!(travels(0, &[0x87FE, 0x73FE]), [[511.0, -511.0]]);
    assert_eq!(
        [0, 1, 15, 14].map(|scale| travels(scale, &[0xFF70])[0][1]),
        [-12.0, -24.0, -6.0, -3.0]
    );
    assert_eq!(travels(0, &[0xF179, 0xF97D]), [[8.0, 8.0], [-16.0, 16.0]]);
    // Halves round up, and a total scale of 10 or more draws nothing.
    assert_eq!(travels(0, &[0x8003, 0x7001]), [[1.0, 2.0]]);
    assert!(travels(1, &[0x9100, 0x7100]).is_empty());
    assert_eq!(run(&[0xA37F, 0x03FF, 0xF80D, 0x7000, 0xF000])[0].to, vec2(1007.0, 895.0));
}

#[test]
fn a_dvg_vectors_time_follows_its_scale_and_not_its_length() {
    let strokes = run(&[0xA200, 0x0200, 0x6010, 0x7000, 0x6300, 0xE000, 0x7000, 0xF000]);
    assert_eq!(
        strokes.iter().map(|stroke| stroke.micros.round()).collect::<Vec<_>>(),
        [85.0, 85.0, 169.0]
    );
    assert_eq!(strokes[1].intensity, 2.0 * strokes[0].intensity);
}

#[test]
fn the_dvg_blanks_outside_its_square_and_wraps() {
    let strokes = run(&[0xA200, 0x0300, 0x9000, 0x7200, 0xA200, 0x0F00, 0x9000, 0x7200]);
    let seen: Vec<_> =
        strokes.iter().map(|stroke| (stroke.from.x, stroke.to.x, stroke.micros.round())).collect();
    assert_eq!(seen, [(768.0, 1024.0, 339.0), (0.0, 256.0, 339.0)]);
}

#[test]
fn the_dvgs_stack_holds_four_and_endless_code_is_stopped() {
    // Each level calls the next, then draws and returns.
    let nested = |depth: u16| {
        let level = |n: u16| [0xC000 | (3 * n + 3), 0xF071, if n == 0 { 0xB000 } else { 0xD000 }];
        run(&(0..depth).flat_map(level).chain([0xD000]).collect::<Vec<_>>()).len()
    };
    assert!(nested(4) == 4 && nested(5) > 100);
    assert_eq!(run(&[0xE000]), []);
    let endless = run(&[0x7000, 0xF000, 0xE000]);
    assert_near(endless.iter().map(|stroke| stroke.micros).sum(), 16_254.0, 0.06, "one frame");
}

#[test]
fn any_vector_memory_stays_within_the_field_and_its_period() {
    let mut rng = Pcg32::seed_from_u64(1);
    for _ in 0..3000 {
        let memory: Vec<u16> = (0..rng.random_range(0..5000))
            .map(|_| rng.random::<u16>())
            .filter(|word| word >> 12 != 0xB)
            .collect();
        let mut list = DisplayList::default();
        dvg::run(&memory, &mut list);
        let strokes = list.strokes;
        let is_inside = |end: Vec2| end.min_element() > -0.01 && end.max_element() < 1024.01;
        assert!(strokes.iter().all(|stroke| is_inside(stroke.from) && is_inside(stroke.to)));
        assert!(strokes.iter().map(|stroke| stroke.micros).sum::<f32>() < 1e6 * list.period);
    }
}

#[test]
fn a_dvg_file_is_little_endian_words() {
    let home = Home::new();
    std::fs::write(home.path("A.DVG"), [0x00, 0xA2, 0x00, 0x01, 0x00, 0x80, 0xFE, 0xA3]).unwrap();
    home.run("render A.DVG -o a.beams");
    assert_eq!(home.text("a.beams").matches("move 256 512\nline 767 512").count(), 60);
}

#[test]
fn a_long_list_is_drawn_whole_and_its_refresh_gets_longer() {
    let line = |row: u16| [0xA000 | (20 * row), 0x0014, 0x9000, 0xA384];
    let memory: Vec<_> = (0..40).flat_map(line).collect();
    let mut list = DisplayList::default();
    assert_eq!(dvg::run(&memory, &mut list), dvg::End::Halted);
    assert_eq!(list.strokes.len(), 40);
    assert_near(list.period, 40.0 * (1024.0 + 16.0) / 1_512_000.0, 1e-3, "the period");

    let looped = [&memory[..], &[0xE000]].concat();
    assert_eq!(dvg::run(&looped, &mut list), dvg::End::Looped);
    assert_eq!(list.strokes.len(), 40);
}

#[test]
fn a_call_past_the_end_of_a_file_is_named() {
    let home = Home::new();
    let words: [u16; 5] = [0xA200, 0x0100, 0x8000, 0x73FE, 0xC800];
    std::fs::write(home.path("a.dvg"), words.map(u16::to_le_bytes).as_flattened()).unwrap();
    assert_fails(&mut home.halation("render a.dvg -o a.beams"), 0, "word 0x800");
}
