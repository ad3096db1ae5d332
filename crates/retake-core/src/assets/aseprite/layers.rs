//! Choosing which of a file's layers are drawn.

use super::file::File;
use crate::map::same_name;
use crate::{Error, Result, did_you_mean};

impl File<'_> {
    /// Shows only the layers and groups in a list such as `body,hat`, hidden or not; and leaves out
    /// those with a minus, as in `-shadow`. An empty list changes nothing.
    pub fn choose_layers(&mut self, list: &str) -> Result {
        if list.is_empty() {
            return Ok(());
        }
        let mut paths = Vec::<String>::new();
        for layer in &self.layers {
            let group = layer.group.map_or(String::new(), |at| format!("{}/", paths[at]));
            paths.push(group + &layer.name);
        }
        let named = |name: &str| {
            let is =
                |&at: &usize| same_name(&self.layers[at].name, name) || same_name(&paths[at], name);
            Some(Vec::from_iter((0..paths.len()).filter(is))).filter(|found| !found.is_empty())
        };
        // For each layer, whether it was asked for or left out.
        let mut said = vec![None; paths.len()];
        for name in if named(list).is_some() { vec![list] } else { list.split(',').collect() } {
            let left_out = || Some((named(name.trim().strip_prefix('-')?)?, false));
            let Some((found, shows)) = named(name).map(|found| (found, true)).or_else(left_out)
            else {
                let nearest = did_you_mean(name, &paths);
                return Err(Error::new(format!("it has no layer named `{name}`{nearest}")));
            };
            found.into_iter().for_each(|at| said[at] = Some(shows));
        }
        let shows_the_rest = !said.contains(&Some(true));
        for (at, said) in said.into_iter().enumerate() {
            let group_shows =
                self.layers[at].group.map_or(shows_the_rest, |it| self.layers[it].shows);
            self.layers[at].shows = said.unwrap_or(group_shows && self.layers[at].is_visible);
        }
        // The groups round a chosen layer must be drawn, though their other layers are not.
        for at in (0..self.layers.len()).rev() {
            if let Some(group) = self.layers[at].group.filter(|_| self.layers[at].shows) {
                self.layers[group].shows = true;
            }
        }
        Ok(())
    }
}
