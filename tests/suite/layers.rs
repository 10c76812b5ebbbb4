//! The code's own shape.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 8] =
    ["files", "cabinet", "tape", "sources", "presets", "export", "desktop", "cli"];

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn each_layer_uses_only_those_before_it_and_the_pure_ones_touch_nothing() {
    assert_eq!(Path::new("crates/app/src").read_dir().unwrap().count(), 2 * LAYERS.len() + 1);
    for (n, layer) in LAYERS.iter().enumerate() {
        let mut banned: Vec<_> =
            LAYERS[n + 1..].iter().map(|later| format!("crate::{later}")).collect();
        banned.push("crate::{".into());
        if *layer == "cabinet" {
            banned.extend(
                ["wgpu", "winit", "cpal", "std::time", "std::fs", "fs_err", "std::thread"]
                    .map(String::from),
            );
        }
        for file in files(&Path::new("crates/app/src").join(layer))
            .into_iter()
            .chain([format!("crates/app/src/{layer}.rs").into()])
        {
            let text = std::fs::read_to_string(&file).unwrap();
            let used: Vec<_> = banned.iter().filter(|name| text.contains(*name)).collect();
            assert!(used.is_empty(), "{} uses {used:?}", file.display());
        }
    }
}
