//! Where a run's sound goes. Without the feature `audio`, that is nowhere.

pub(crate) use chosen::SoundOutputs;

#[cfg(feature = "audio")]
mod chosen {
    use crate::files::Sounds;
    use crate::sound::{Audio, Sound};
    use crate::{Result, files, options::Options};
    use retake_audio::{Library, Recorder, Speaker};
    use std::{fs::File, io::BufWriter, path::PathBuf};

    pub(crate) struct SoundOutputs {
        /// Until the first tick, so that a run that cannot start opens no device.
        waiting: Option<Library>,
        speaker: Option<Speaker>,
        recorder: Option<(Recorder<BufWriter<File>>, PathBuf)>,
    }

    impl SoundOutputs {
        pub fn new(sounds: Sounds, options: &Options, tick_rate: u32) -> Result<Self> {
            let record = |path: PathBuf| -> Result<_> {
                let recorder =
                    Recorder::new(sounds.library.clone(), tick_rate, files::create(&path)?);
                Ok((recorder.map_err(files::cannot("write", &path))?, path))
            };
            let recorder = options.sound.clone().map(record).transpose()?;
            Ok(SoundOutputs {
                waiting: (!options.headless && !options.mute).then_some(sounds.library),
                speaker: None,
                recorder,
            })
        }

        pub fn follow(&mut self, audio: &Audio, cues: &[Sound]) -> Result {
            if let Some(library) = self.waiting.take() {
                self.speaker = Some(Speaker::open(library));
            }
            self.speaker.iter_mut().for_each(|speaker| speaker.follow(audio, cues));
            let Some((recorder, path)) = &mut self.recorder else { return Ok(()) };
            recorder.follow(audio, cues).map_err(files::cannot("write", path))
        }

        pub fn set_speed(&mut self, speed: f64, audio: &Audio) {
            self.speaker.iter_mut().for_each(|speaker| speaker.set_speed(speed, audio));
        }

        pub fn finish(&mut self) -> Result {
            let Some((recorder, path)) = self.recorder.take() else { return Ok(()) };
            recorder.finish().map_err(files::cannot("write", &path))
        }
    }
}

#[cfg(not(feature = "audio"))]
mod chosen {
    use crate::files::Sounds;
    use crate::sound::{Audio, Sound};
    use crate::{Error, Result, options::Options};

    pub(crate) struct SoundOutputs;

    impl SoundOutputs {
        pub fn new(_: Sounds, options: &Options, _: u32) -> Result<Self> {
            match options.sound {
                Some(_) => Err(Error::new(
                    "`--sound` needs Retake's feature `audio`, and this game was built without it",
                )),
                None => Ok(SoundOutputs),
            }
        }

        pub fn follow(&mut self, _: &Audio, _: &[Sound]) -> Result {
            Ok(())
        }

        pub fn set_speed(&mut self, _: f64, _: &Audio) {}

        pub fn finish(&mut self) -> Result {
            Ok(())
        }
    }
}
