//! What stands in for network play without the feature `net`, and in a browser.

use super::Session;
use crate::input::{Event, PlayerId};
use crate::{Error, Game, Result, files::AssetFiles, options::Options};
use retake_core::{Saves, Setup, take::Header};

pub(super) struct Agreement {
    pub seed: u64,
}

pub(super) fn agree(
    _: &Game,
    options: &Options,
    _: &AssetFiles,
    _: &mut Setup,
) -> Result<Option<Agreement>> {
    match options.side {
        Some(_) => Err(Error::new(
            "`--host` and `--join` need Retake's feature `net`, and this game was built without it",
        )),
        None => Ok(None),
    }
}

pub(super) enum Network {}

impl Network {
    pub fn open(
        _: &Game,
        _: &Options,
        _: Option<Agreement>,
        _: &Header,
        _: &AssetFiles,
        _: &Saves,
    ) -> Result<Option<Self>> {
        Ok(None)
    }

    pub fn is_over(&self) -> bool {
        match *self {}
    }

    pub fn local_player(&self) -> PlayerId {
        match *self {}
    }

    pub fn is_moving(&self) -> bool {
        match *self {}
    }

    pub fn speed(&self) -> f64 {
        match *self {}
    }

    pub fn notice(&self) -> Option<&str> {
        match *self {}
    }
}

impl Session {
    pub(super) fn tick_match(&mut self, _: &mut Vec<Event>) -> Result {
        Ok(())
    }

    pub(super) fn leave_match(&mut self) -> Result {
        Ok(())
    }

    pub(super) fn judge_match(&self) -> Result {
        Ok(())
    }
}
