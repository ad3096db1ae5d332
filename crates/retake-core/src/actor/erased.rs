//! Actors of any type behind one interface, so that a world can hold them together.

use super::{Actor, Cast};
use crate::activity::Work;
use crate::collide::WallHit;
use crate::draw::Canvas;
use crate::error::short_name;
use crate::{ActorId, Body, Checksum, Contact, Message, Mind, View, World};
use std::any::{Any, TypeId};
use std::ops::Range;

type AnyCast = &'static (dyn Any + Send + Sync);

/// What is known about an actor's type, even while the actor is lent out.
pub(crate) struct ActorType {
    pub type_id: TypeId,
    pub name: fn() -> &'static str,
    pub think_rate: u32,
    /// Its code that is not run by a hook of [`AnyActor`] on the game's own thread.
    pub updating: Work,
    pub thinking: Work,
    pub acting: Work,
    /// [`World::update_run`] for this type.
    pub update_run: fn(&mut World, Range<usize>) -> usize,
    own_cast: AnyCast,
    role_cast: fn(TypeId) -> Option<AnyCast>,
}

impl ActorType {
    pub fn of<A: Actor>() -> &'static Self {
        const {
            &Self {
                type_id: TypeId::of::<A>(),
                name: short_name::<A>,
                think_rate: A::THINK_RATE,
                updating: Work { what: "`update`", owner: Some(short_name::<A>) },
                thinking: Work { what: "`think`", owner: Some(short_name::<A>) },
                acting: Work { what: "an action", owner: Some(short_name::<A>) },
                update_run: World::update_run::<A>,
                own_cast: &Cast::<A> { by_ref: |a| a.downcast_ref(), by_mut: |a| a.downcast_mut() },
                role_cast: A::cast_for_role,
            }
        }
    }

    /// Whether actors of this kind are a `T`, or have that role.
    #[inline]
    pub fn is<T: ?Sized + 'static>(&self) -> bool {
        self.is_of(TypeId::of::<T>())
    }

    /// The same, for a type that is known only as the game runs.
    #[inline]
    pub fn is_of(&self, wanted: TypeId) -> bool {
        wanted == self.type_id
            || wanted == TypeId::of::<dyn Any>()
            || (self.role_cast)(wanted).is_some()
    }

    pub fn cast<T: ?Sized + 'static>(&self) -> Option<&'static Cast<T>> {
        static ANY: Cast<dyn Any> = Cast { by_ref: |a| Some(a), by_mut: |a| Some(a) };
        let cast: &dyn Any = match TypeId::of::<T>() {
            wanted if wanted == self.type_id => self.own_cast,
            wanted if wanted == TypeId::of::<dyn Any>() => &ANY,
            role => (self.role_cast)(role)?,
        };
        cast.downcast_ref()
    }
}

/// Declares a trait that can be boxed, with the hooks of one that cannot, and one method of its own.
/// Each hook tells the `$world` that it is given that it is running.
macro_rules! erase {
    (
        $boxed:ident for $trait:ident, in $world:ident;
        fn $own:ident(&$($own_mut:ident)? [$own_this:ident] $(, $argument:ident: $given:ty)*)
            $(-> $result:ty)? $code:block
        $(fn $hook:ident(&$($mut:ident)? [$this:ident] $(, $name:ident: $type:ty)*);)+
    ) => {
        pub(crate) trait $boxed: Any + dyn_clone::DynClone + std::fmt::Debug + Send + Sync {
            fn $own(&$($own_mut)? $own_this $(, $argument: $given)*) $(-> $result)?;
            $(fn $hook(&$($mut)? $this $(, $name: $type)*);)+
            fn checksum(&self, sum: &mut Checksum);
        }

        impl<T: $trait> $boxed for T {
            fn $own(&$($own_mut)? $own_this $(, $argument: $given)*) $(-> $result)? $code

            $(fn $hook(&$($mut)? $this $(, $name: $type)*) {
                let outer = $world.enter(const {
                    let what = concat!("`", stringify!($hook), "`");
                    &crate::activity::Work { what, owner: Some(crate::error::short_name::<T>) }
                });
                $trait::$hook($this $(, $name)*);
                $world.leave(outer);
            })+

            fn checksum(&self, sum: &mut Checksum) {
                $trait::checksum(self, sum);
            }
        }

        dyn_clone::clone_trait_object!($boxed);
    };
}
pub(crate) use erase;

erase! {
    AnyActor for Actor, in world;
    // Becomes a copy of an actor of the same type, in the same box.
    fn copy_from(&mut [self], other: &dyn Any) {
        self.clone_from(other.downcast_ref().expect("an actor keeps its type"));
    }
    fn create(&mut [self], body: &mut Body, world: &mut World);
    fn think(&mut [self], body: &Body, world: &Mind);
    fn touch(&mut [self], body: &mut Body, contact: Contact, world: &mut World);
    fn touch_ended(&mut [self], body: &mut Body, other: ActorId, world: &mut World);
    fn touch_wall(&mut [self], body: &mut Body, hit: WallHit, world: &mut World);
    fn crushed(&mut [self], body: &mut Body, world: &mut World);
    fn hear(&mut [self], body: &mut Body, message: &Message, world: &mut World);
    fn removed(&mut [self], body: &mut Body, world: &mut World);
    fn draw(&[self], body: &Body, canvas: &mut Canvas, world: &View);
}
