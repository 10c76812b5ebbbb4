//! Opening a graphics device that suits the monitor.

use wgpu::{Adapter, AdapterInfo, DeviceType, Features, PowerPreference};

use crate::error::{FirstError, GpuError};

/// The device features that let the monitor keep light in 32-bit floats.
///
/// Without them it uses 16-bit floats, which is slower, and makes afterglows of a second or more
/// inexact at high frame rates.
pub const WANTED_FEATURES: Features =
    Features::FLOAT32_BLENDABLE.union(Features::FLOAT32_FILTERABLE);

/// The device features needed to time each pass.
pub(crate) const TIMING_FEATURES: Features =
    Features::TIMESTAMP_QUERY.union(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

/// An adapter, with its device and queue.
///
/// Errors on the device do not panic. [`check`](Self::check) returns the first one.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The adapter that was chosen.
    pub adapter: Adapter,
    /// A device with the adapter's own size limits.
    pub device: wgpu::Device,
    /// The device's queue.
    pub queue: wgpu::Queue,
    pub(crate) first_error: FirstError,
}

impl Gpu {
    /// Opens a device that needs no display.
    ///
    /// # Errors
    ///
    /// Fails as [`open`](Self::open) does.
    pub fn headless() -> Result<Self, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::open(&wgpu::Instance::new(descriptor), None)
    }

    /// Opens the fastest adapter that starts and can draw to `surface`. It blocks while it does so.
    ///
    /// Setting `WGPU_POWER_PREF=low` puts integrated adapters before discrete ones.
    ///
    /// # Errors
    ///
    /// Returns [`GpuError::NoAdapter`] if there is none to try, and [`GpuError::NoDevice`] if none
    /// of them starts.
    pub fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<Self, GpuError> {
        Self::open_except(instance, surface, &[])
    }

    /// Like [`open`](Self::open), but skips the adapters in `failed`, such as those that started
    /// and then could not present. An entry is an earlier `gpu.adapter.get_info()`.
    ///
    /// # Errors
    ///
    /// Fails as [`open`](Self::open) does. A skipped adapter counts as one that did not start.
    pub fn open_except(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
        failed: &[AdapterInfo],
    ) -> Result<Self, GpuError> {
        let preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        if let Some(surface) = surface {
            adapters.retain(|adapter| adapter.is_surface_supported(surface));
        }
        adapters.sort_by_key(|adapter| rank(adapter.get_info().device_type, preference));

        let mut reasons = Vec::new();
        for adapter in adapters {
            let info = adapter.get_info();
            let features = adapter.features() & (WANTED_FEATURES | TIMING_FEATURES);
            let reason = if failed.contains(&info) {
                "it has already failed".to_owned()
            } else {
                match Self::request(adapter, features) {
                    Ok(gpu) => return Ok(gpu),
                    Err(error) => error.to_string(),
                }
            };
            reasons.push(format!("{} on {}: {reason}", info.name, info.backend));
        }
        if reasons.is_empty() {
            return Err(GpuError::NoAdapter);
        }
        Err(GpuError::NoDevice(reasons.join("; ")))
    }

    /// Opens a device on that adapter, with exactly those features.
    ///
    /// # Errors
    ///
    /// Returns [`GpuError::NoDevice`] if the adapter does not start or lacks one of the features.
    pub fn with_features(adapter: Adapter, features: Features) -> Result<Self, GpuError> {
        Self::request(adapter, features).map_err(|error| GpuError::NoDevice(error.to_string()))
    }

    fn request(adapter: Adapter, features: Features) -> Result<Self, wgpu::RequestDeviceError> {
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("halation"),
            required_features: features,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        });
        let (device, queue) = pollster::block_on(request)?;
        let first_error = FirstError::watch(&device);
        Ok(Self { adapter, device, queue, first_error })
    }

    /// The adapter's name.
    pub fn name(&self) -> String {
        self.adapter.get_info().name
    }

    /// Checks that the device still works.
    ///
    /// # Errors
    ///
    /// Returns [`GpuError::Lost`] if the device has been lost or has refused any work.
    pub fn check(&self) -> Result<(), GpuError> {
        self.first_error.check()
    }

    /// The longest side that a picture may have, in pixels.
    pub fn size_limit(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Waits until all submitted work is done.
    ///
    /// # Errors
    ///
    /// Fails as [`check`](Self::check) does.
    pub fn wait(&self) -> Result<(), GpuError> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        self.check()?;
        waited.map(drop).map_err(GpuError::lost)
    }
}

/// Adapters of a lower rank are tried first. This is the order of wgpu's own `request_adapter`,
/// which gives only its first choice.
fn rank(device_type: DeviceType, preference: PowerPreference) -> u8 {
    match (device_type, preference) {
        (_, PowerPreference::None)
        | (DeviceType::DiscreteGpu, PowerPreference::HighPerformance)
        | (DeviceType::IntegratedGpu, PowerPreference::LowPower) => 0,
        (DeviceType::DiscreteGpu | DeviceType::IntegratedGpu, _) => 1,
        // OpenGL does not say what kind of device it has.
        (DeviceType::Other, _) => 2,
        (DeviceType::VirtualGpu, _) => 3,
        (DeviceType::Cpu, _) => 4,
    }
}

#[cfg(test)]
mod tests {
    use DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other};

    use super::*;

    #[test]
    fn the_preferred_card_is_tried_first_and_software_last() {
        let order = |preference| {
            let mut types = [Cpu, Other, IntegratedGpu, DiscreteGpu];
            types.sort_by_key(|&device_type| rank(device_type, preference));
            types
        };
        let fastest_first = [DiscreteGpu, IntegratedGpu, Other, Cpu];
        assert_eq!(order(PowerPreference::HighPerformance), fastest_first);
        assert_eq!(order(PowerPreference::LowPower), [IntegratedGpu, DiscreteGpu, Other, Cpu]);
    }
}
