//! Linux: a PulseAudio or PipeWire server.

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, DEFAULT_SINK, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, ClientError, PlaybackStream};

use crate::mixer::Mixer;
use crate::synth::RATE;

/// Bytes for a left and a right sample.
const FRAME: usize = 2 * size_of::<f32>();
/// Seconds. The server's own choice is about two.
const LATENCY: f32 = 0.06;

/// It plays for as long as the result is kept.
pub(super) fn open(mut mixer: Mixer) -> Result<(Client, PlaybackStream), ClientError> {
    let target_length = (LATENCY * RATE) as u32 * FRAME as u32;
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: RATE as u32 },
        channel_map: ChannelMap::stereo(),
        sink_name: Some(DEFAULT_SINK.to_owned()),
        buffer_attr: BufferAttr { target_length, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let fill = move |bytes: &mut [u8]| {
        let (slots, _) = bytes.as_chunks_mut();
        slots
            .iter_mut()
            .zip(mixer.mix(RATE as u32).flatten())
            .for_each(|(slot, sample)| *slot = sample.to_le_bytes());
        bytes.len()
    };
    let client = Client::from_env(c"Ecosphere")?;
    let stream =
        futures_lite::future::block_on(client.create_playback_stream(parameters, fill.as_playback_source()))?;
    Ok((client, stream))
}
