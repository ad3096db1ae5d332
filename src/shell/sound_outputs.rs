//! Where a run's sound goes. Without the feature `audio`, that is nowhere.

pub(crate) use chosen::SoundOutputs;

#[cfg(feature = "audio")]
mod chosen {
    use crate::{Result, files, options::Options};
    use crate::{files::Sounds, sound::Audio};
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

        pub fn follow(&mut self, audio: &Audio) -> Result {
            if let Some(library) = self.waiting.take() {
                self.speaker = Some(Speaker::open(library));
            }
            self.speaker.iter_mut().for_each(|speaker| speaker.follow(audio));
            let Some((recorder, path)) = &mut self.recorder else { return Ok(()) };
            recorder.follow(audio).map_err(files::cannot("write", path))
        }

        pub fn finish(&mut self) -> Result {
            let Some((recorder, path)) = self.recorder.take() else { return Ok(()) };
            recorder.finish().map_err(files::cannot("write", &path))
        }
    }
}

#[cfg(not(feature = "audio"))]
mod chosen {
    use crate::{Error, Result, options::Options};
    use crate::{files::Sounds, sound::Audio};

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

        pub fn follow(&mut self, _: &Audio) -> Result {
            Ok(())
        }

        pub fn finish(&mut self) -> Result {
            Ok(())
        }
    }
}
