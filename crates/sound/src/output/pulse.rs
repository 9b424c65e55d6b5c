//! Linux: a PulseAudio or PipeWire server.

use std::os::unix::net::UnixStream;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, DEFAULT_SINK, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{
    AsPlaybackSource, Client, ClientError, PlaybackStream, cookie_path_from_env, socket_path_from_env,
};

use crate::mixer::Mixer;
use crate::synth::RATE;

/// Bytes for a left and a right sample.
const FRAME: usize = 2 * size_of::<f32>();
/// Seconds. The server's own choice is about two.
const LATENCY: f32 = 0.06;
/// A server lets its own user in with any cookie, but only with one of this length.
const NO_COOKIE: [u8; 256] = [0; 256];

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
    let socket = UnixStream::connect(socket_path_from_env().ok_or(ClientError::ServerUnavailable)?)?;
    let cookie = cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    let client = Client::new_unix(c"Ecosphere", socket, Some(cookie.unwrap_or(NO_COOKIE.into())))?;
    let stream =
        futures_lite::future::block_on(client.create_playback_stream(parameters, fill.as_playback_source()))?;
    Ok((client, stream))
}
