//! Opening a graphics device that suits the monitor.

use std::sync::{Arc, OnceLock};

use glam::UVec2;

use super::WANTED_FEATURES;

/// Why there is no picture, and the mend.
#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter was found; install your card's Vulkan driver, or Mesa's software one \
         (mesa-vulkan-drivers)"
    )]
    NoAdapter,
    #[error("the graphics adapter would not start ({0}); update its driver")]
    NoDevice(String),
    #[error("{}x{} is too large for this adapter; keep each side from 1 to {limit}", size.x, size.y)]
    TooLarge { size: UVec2, limit: u32 },
    #[error("the graphics device stopped ({0}); try again, or a smaller size")]
    Lost(String),
}

/// An adapter, with its device and queue.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first thing to go wrong, which wgpu would otherwise panic over.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// A device that needs no display.
    pub fn headless() -> Result<Self, GpuError> {
        Self::open(
            &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )
    }

    /// The fastest device that can draw to `surface`, with the adapter's own size limits.
    pub fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|_| GpuError::NoAdapter)?;
        let features = adapter.features() & (WANTED_FEATURES | super::stopwatch::FEATURES);
        Self::with_features(adapter, features)
    }

    #[doc(hidden)]
    pub fn with_features(
        adapter: wgpu::Adapter,
        features: wgpu::Features,
    ) -> Result<Self, GpuError> {
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: features,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        });
        let (device, queue) =
            pollster::block_on(request).map_err(|error| GpuError::NoDevice(error.to_string()))?;
        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, message| {
            drop(on_loss.set(format!("lost: {message}")))
        });
        Ok(Self { adapter, device, queue, fault })
    }

    /// The adapter's name.
    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Fails if the device has been lost or has refused any work.
    pub fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |fault| Err(GpuError::Lost(fault.clone())))
    }

    /// The longest side that a picture may have.
    pub fn size_limit(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Waits until all submitted work is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check()?;
        waited.map(drop).map_err(|error| GpuError::Lost(error.to_string()))
    }
}
