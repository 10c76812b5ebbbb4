pub mod beam;
pub mod monitor;
