//! What can go wrong with a graphics device.

use std::sync::{Arc, OnceLock};

use glam::UVec2;

/// How to make wgpu choose differently, for the end of an error message.
const OTHER_ADAPTERS: &str =
    "or choose another adapter with WGPU_POWER_PREF=low or WGPU_BACKEND=gl";

/// Why there is no picture. Each message suggests a fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// No adapter is installed, or none can draw to the window.
    #[error(
        "no graphics adapter was found; install your card's Vulkan driver, or Mesa's software one \
         (mesa-vulkan-drivers)"
    )]
    NoAdapter,
    /// Every adapter refused to open a device. This holds each one's name and reason.
    #[error("no graphics adapter would start ({0}); update the driver, {OTHER_ADAPTERS}")]
    NoDevice(String),
    /// A side of the picture is zero.
    #[error("a picture must be at least 1x1")]
    EmptyPicture,
    /// A side of the picture is longer than the adapter allows.
    #[error("{}x{} is too large for this adapter; keep each side from 1 to {limit}", size.x, size.y)]
    TooLarge {
        /// The size that was asked for, in pixels.
        size: UVec2,
        /// The longest side that the adapter allows, in pixels.
        limit: u32,
    },
    /// The device was lost, or it refused some work. This holds wgpu's reason.
    #[error("the graphics device stopped ({0}); try again or a smaller size, {OTHER_ADAPTERS}")]
    Lost(String),
}

impl GpuError {
    pub(crate) fn lost(cause: impl ToString) -> Self {
        Self::Lost(cause.to_string())
    }
}

/// The first error that a device reported. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct FirstError(Arc<OnceLock<String>>);

impl FirstError {
    /// Takes over the device's error callbacks. By default, wgpu panics on an error.
    pub fn watch(device: &wgpu::Device) -> Self {
        let first = Self::default();
        let on_error = first.clone();
        device.on_uncaptured_error(Arc::new(move |error| on_error.record(error.to_string())));
        let on_loss = first.clone();
        device
            .set_device_lost_callback(move |_, message| on_loss.record(format!("lost: {message}")));
        first
    }

    fn record(&self, message: String) {
        self.0.get_or_init(|| message);
    }

    pub fn check(&self) -> Result<(), GpuError> {
        match self.0.get() {
            Some(message) => Err(GpuError::lost(message)),
            None => Ok(()),
        }
    }
}
