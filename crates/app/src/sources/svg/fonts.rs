//! The system's fonts, for text in SVG.

use std::sync::{Arc, LazyLock};

use resvg::usvg::FontdbResolver;
use resvg::usvg::fontdb::{Database, Family, Query};

// Common fonts of each kind, for when the system's choice is not installed.
const SANS_SERIF: [&str; 5] = ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans", "Noto Sans"];
const SERIF: [&str; 4] = ["Times New Roman", "Liberation Serif", "DejaVu Serif", "Noto Serif"];
const MONOSPACE: [&str; 4] =
    ["Courier New", "Liberation Mono", "DejaVu Sans Mono", "Noto Sans Mono"];

/// It is loaded only once some text needs it.
static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts.set_sans_serif_family(installed(&fonts, Family::SansSerif, &SANS_SERIF));
    // usvg falls back on this one for any font that is missing.
    fonts.set_serif_family(installed(&fonts, Family::Serif, &SERIF));
    fonts.set_monospace_family(installed(&fonts, Family::Monospace, &MONOSPACE));
    Arc::new(fonts)
});

pub(super) fn resolver() -> FontdbResolver {
    FontdbResolver::new(|| FONTS.clone())
}

pub(super) fn are_installed() -> bool {
    !FONTS.is_empty()
}

/// The name of the system's own font of a kind, or of a common one, or else of any.
fn installed(fonts: &Database, kind: Family, common: &[&str]) -> String {
    let names = common.iter().chain(&SANS_SERIF).map(|name| Family::Name(name));
    let families: Vec<_> = [kind].into_iter().chain(names).collect();
    let found = fonts.query(&Query { families: &families, ..Query::default() });
    let face = found.and_then(|id| fonts.face(id)).or_else(|| fonts.faces().next());
    face.and_then(|face| face.families.first()).map(|(name, _)| name.clone()).unwrap_or_default()
}
