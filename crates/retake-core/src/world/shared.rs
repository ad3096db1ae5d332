//! State and services that every scene can reach, found by type.

use super::{View, World};
use crate::error::short_name;
use std::{any::Any, fmt::Debug};

/// What a trait needs as its base for [`cloneable_box!`](crate::cloneable_box). Every type that is
/// `Clone + Debug + Send + Sync + 'static` has it already.
pub trait Boxable: Any + BoxClone + Debug + Send + Sync {}

/// `Clone` for a boxed trait object. It keeps the crate that does the work out of the public API.
pub trait BoxClone: dyn_clone::DynClone {}

impl<T: Clone> BoxClone for T {}

impl<T: Clone + Debug + Send + Sync + 'static> Boxable for T {}

crate::cloneable_box!(Boxable);

#[derive(Clone, Debug, Default)]
pub(crate) struct SharedValues(Vec<Box<dyn Boxable>>);

impl SharedValues {
    pub fn insert<T: Boxable>(&mut self, value: T) {
        match self.get_mut() {
            Some(old) => *old = value,
            None => self.0.push(Box::new(value)),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &dyn Boxable> {
        self.0.iter().map(|value| &**value)
    }

    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| (&**value as &dyn Any).downcast_ref())
    }

    fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.0.iter_mut().find_map(|value| (&mut **value as &mut dyn Any).downcast_mut())
    }
}

#[cold]
#[track_caller]
fn not_shared<T>() -> ! {
    panic!(
        "no `{}` has been shared: give one to `world.share` or `Game::share` first",
        short_name::<T>()
    )
}

impl View {
    /// The [shared](World::share) value of this type.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn shared<T: 'static>(&self) -> &T {
        let Some(value) = self.globals.shared.get() else { not_shared::<T>() };
        value
    }
}

impl World {
    /// Keeps a value, such as the score or a service, where every scene and actor can find it by
    /// its type. It replaces any other of that type.
    pub fn share<T: Clone + Debug + Send + Sync + 'static>(&mut self, value: T) {
        self.view.globals.shared.insert(value);
    }

    /// The [shared](Self::share) value of this type, to change.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn shared_mut<T: 'static>(&mut self) -> &mut T {
        let Some(value) = self.view.globals.shared.get_mut() else { not_shared::<T>() };
        value
    }
}
