//! What stands in for network play without the feature `net`.

use super::Session;
use crate::input::{Event, PlayerId};
use crate::{Game, Result, draw::Canvas, files::AssetFiles, options::Options};
use retake_core::{FirstScene, Setup};

pub(super) fn only_joins(_: &Options) -> bool {
    false
}

pub(crate) enum Network {}

impl Network {
    pub(super) fn open(
        _: &Game,
        _: &Options,
        _: &mut Setup,
        _: &FirstScene,
        _: &AssetFiles,
        _: u64,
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

    pub fn set_hidden(&mut self, _: bool) {
        match *self {}
    }

    pub fn draw(&self, _: &mut Canvas) {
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
