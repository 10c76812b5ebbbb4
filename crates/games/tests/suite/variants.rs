//! The variants that the tests and the benchmark cover.

use halation_games::{GAMES, Listing, Variant};

/// Each mode of each game: plain, and with every modifier that it allows.
pub fn variants() -> Vec<(&'static Listing, Variant)> {
    let mut variants = Vec::new();
    for listing in GAMES {
        for mode in listing.modes {
            let allowed = listing.modifiers.iter().filter(|&&modifier| mode.allows(modifier));
            let all: Vec<_> = allowed.map(|modifier| modifier.name).collect();
            variants.push((listing, listing.variant(mode.name, &all[..0]).unwrap()));
            if !all.is_empty() {
                variants.push((listing, listing.variant(mode.name, &all).unwrap()));
            }
        }
    }
    variants
}
