//! Using an actor through a trait of the game's own.

use std::any::Any;

/// Stands for every actor in a query, as in `world.count::<AnyKind>()`.
pub type AnyKind = dyn Any;

/// How to see one type of actor as a `T`.
#[doc(hidden)]
pub struct Cast<T: ?Sized> {
    pub by_ref: fn(&dyn Any) -> Option<&T>,
    pub by_mut: fn(&mut dyn Any) -> Option<&mut T>,
}

/// Lists the traits of your own through which an actor can be found and used.
/// Write `roles!(Switchable, Repairable);` inside `impl Actor`, and then `dyn Switchable` works
/// wherever an actor's type does: `world.with::<dyn Switchable, _>(id, |lamp, _, _| lamp.toggle())`.
#[macro_export]
macro_rules! roles {
    ($($role:path),+ $(,)?) => {
        fn cast_for_role(
            role: ::core::any::TypeId,
        ) -> ::core::option::Option<&'static (dyn ::core::any::Any + Send + Sync)> {
            $(if role == ::core::any::TypeId::of::<dyn $role>() {
                return Some(const {
                    &$crate::Cast::<dyn $role> {
                        by_ref: |actor| Some(actor.downcast_ref::<Self>()?),
                        by_mut: |actor| Some(actor.downcast_mut::<Self>()?),
                    }
                });
            })+
            None
        }
    };
}

/// Makes `Box<dyn YourTrait>` cloneable, so that an actor can hold a pluggable behaviour.
///
/// Declare `trait Tactic: Boxable { .. }`, and write `cloneable_box!(Tactic);` after it.
#[macro_export]
macro_rules! cloneable_box {
    ($name:path) => {
        impl ::core::clone::Clone for ::std::boxed::Box<dyn $name> {
            fn clone(&self) -> Self {
                $crate::clone_box(&**self)
            }
        }
    };
}
