//! Windows and macOS sound, through cpal.

use super::Feed;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, OutputCallbackInfo};
use retake_core::{Error, Result};
use std::{sync::mpsc, time::Duration};

/// How often to look whether the speaker was dropped or the default output has changed.
const LOOK: Duration = Duration::from_millis(100);

pub fn play(feed: &Feed) -> Result<()> {
    let host = cpal::default_host();
    let device = host.default_output_device().ok_or(Error::new("the system has no output"))?;
    let config = device.default_output_config().map_err(Error::new)?.config();
    let (its_feed, channels, sample_rate) = (feed.clone(), config.channels, config.sample_rate);
    let (report, failures) = mpsc::channel();
    // Both systems mix in f32, whatever the hardware takes.
    let fill = move |samples: &mut [f32], _: &OutputCallbackInfo| its_feed.fill(samples, channels);
    let fail = move |error: cpal::Error| match error.kind() {
        ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied => {}
        _ => drop(report.send(Error::new(error))),
    };
    let stream = device.build_output_stream(config, fill, fail, None).map_err(Error::new)?;
    feed.connect(sample_rate);
    stream.play().map_err(Error::new)?;

    // Ending without an error moves the sound to the new default, such as headphones.
    let default_id = || host.default_output_device().and_then(|device| device.id().ok());
    let id = default_id();
    while feed.is_open() && default_id() == id {
        match failures.recv_timeout(LOOK) {
            Ok(failure) if default_id() == id || default_id().is_none() => return Err(failure),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            _ => break,
        }
    }
    Ok(())
}
