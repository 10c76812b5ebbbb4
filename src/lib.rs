//! A vector monitor in software, and the arcade cabinet around it.
//!
//! Each module may use only those listed before it: [`beam`], [`monitor`], [`sound`], [`games`],
//! [`cabinet`], [`sources`], [`export`], [`desktop`], [`cli`].

#![forbid(unsafe_code)]

pub mod beam;
pub mod cabinet;
pub mod cli;
pub mod desktop;
pub mod export;
pub mod games;
pub mod monitor;
pub mod sound;
pub mod sources;
