//! Windows and macOS: the default output device.

use std::error::Error;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::mixer::Mixer;

/// It plays for as long as the result is kept.
pub(super) fn open(mut mixer: Mixer) -> Result<cpal::Stream, Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config = device.default_output_config()?.config();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let fill = move |samples: &mut [f32], _: &_| {
        for (frame, pair) in samples.chunks_mut(channels).zip(mixer.mix(rate)) {
            frame.fill(0.0);
            frame.iter_mut().zip(pair).for_each(|(slot, sample)| *slot = sample);
        }
    };
    let stream = device.build_output_stream(&config, fill, drop, None)?;
    stream.play()?;
    Ok(stream)
}
