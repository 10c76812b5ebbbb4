//! The code's own shape: layers that point one way, and no import cycles between files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

/// The modules of halation-app. Each may use only those before it.
const LAYERS: [&str; 10] = [
    "files", "cabinet", "tape", "sources", "presets", "export", "storage", "session", "desktop",
    "cli",
];

/// What the layers that need no device must not mention.
const DEVICES: [&str; 7] = ["wgpu", "winit", "cpal", "gilrs", "std::fs", "fs_err", "std::thread"];

/// A module's path within its crate, which is empty for the root.
type Module = Vec<String>;

/// One file of a crate, leaving out its tests.
#[derive(Default)]
struct File {
    /// The modules that it declares, which are in files of their own.
    children: Vec<String>,
    /// Every path that it imports or mentions, as it is written.
    paths: Vec<Vec<String>>,
}

impl File {
    fn add_imports(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_imports(&with(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.paths.push(with(&name.ident)),
            syn::UseTree::Rename(rename) => self.paths.push(with(&rename.ident)),
            syn::UseTree::Glob(_) => self.paths.push(prefix.into()),
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.add_imports(prefix, tree));
            }
        }
    }
}

impl Visit<'_> for File {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.content.is_none() && module.ident != "tests" {
            self.children.push(module.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        self.add_imports(&[], &import.tree);
    }

    /// The path in `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone name is a local one.
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn read_crate(folder: &Path) -> BTreeMap<Module, File> {
    let mut files = BTreeMap::new();
    let mut unread = vec![Module::new()];
    while let Some(module) = unread.pop() {
        let name = if module.is_empty() { "lib".into() } else { module.join("/") };
        let text = std::fs::read_to_string(folder.join(format!("src/{name}.rs"))).unwrap();
        let mut file = File::default();
        file.visit_file(&syn::parse_file(&text).unwrap());
        unread.extend(file.children.iter().map(|child| [&module[..], &[child.into()]].concat()));
        files.insert(module, file);
    }
    files
}

/// The other files of its crate that a file's paths lead to.
fn imports(files: &BTreeMap<Module, File>, module: &Module) -> BTreeSet<Module> {
    let resolve = |path: &Vec<String>| {
        let mut target = module.clone();
        for part in path {
            match part.as_str() {
                "crate" => target.clear(),
                "super" => drop(target.pop()),
                "self" => {}
                _ if files[&target].children.contains(part) => target.push(part.clone()),
                _ => break,
            }
        }
        target
    };
    files[module].paths.iter().map(resolve).filter(|target| target != module).collect()
}

/// The files that are in a cycle of imports or between two, with their imports.
fn tangled(files: &BTreeMap<Module, File>) -> BTreeMap<Module, BTreeSet<Module>> {
    let mut left: BTreeMap<_, _> =
        files.keys().map(|it| (it.clone(), imports(files, it))).collect();
    loop {
        let is_imported = |module| left.values().any(|imports| imports.contains(module));
        let end = left.keys().find(|&module| left[module].is_empty() || !is_imported(module));
        let Some(end) = end.cloned() else { return left };
        left.remove(&end);
        left.values_mut().for_each(|imports| _ = imports.remove(&end));
    }
}

#[test]
fn no_crate_has_a_cycle_of_imports() {
    let crates = Path::new("crates").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for folder in crates.chain([PathBuf::from(".")]) {
        let tangled = tangled(&read_crate(&folder));
        assert!(tangled.is_empty(), "{} has a cycle among {tangled:?}", folder.display());
    }
}

#[test]
fn a_child_that_imports_from_a_parent_that_imports_it_is_a_cycle() {
    let home = crate::program::Home::new();
    home.write("src/lib.rs", "mod child; pub use child::Part; pub struct Whole;");
    home.write("src/child.rs", "pub struct Part(super::Whole);");
    assert_eq!(tangled(&read_crate(&home.path(""))).len(), 2);
}

#[test]
fn each_layer_uses_only_those_before_it_and_the_pure_ones_touch_no_device() {
    let files = read_crate(Path::new("crates/app"));
    let rank = |module: &Module| LAYERS.iter().position(|layer| *layer == module[0]).unwrap();
    for (module, file) in files.iter().filter(|(module, _)| !module.is_empty()) {
        for import in imports(&files, module) {
            assert!(rank(&import) <= rank(module), "{module:?} uses {import:?}");
        }
        if ["cabinet", "session"].contains(&module[0].as_str()) {
            for path in file.paths.iter().map(|path| path.join("::")) {
                assert!(!DEVICES.iter().any(|it| path.starts_with(it)), "{module:?} uses {path}");
            }
        }
    }
}
