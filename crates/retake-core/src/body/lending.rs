//! Copying a body out for an actor's turn, and back.

use super::{Body, Look, extras::Extras};
use std::sync::Arc;

impl Body {
    /// A clone of a [plain](Self::plain) body.
    #[inline(always)]
    pub(crate) fn plain_copy(&self) -> Self {
        Self { plain: true, look: None, name: None, extras: None, ..*self }
    }

    /// A clone. Made here, its fields can stay in registers.
    #[inline(always)]
    pub(crate) fn lent_copy(&self, spare: &mut Option<Look>) -> Self {
        // The look is last: if anything could unwind after it, it would be copied through memory.
        let extras = self.extras.as_deref().map(Extras::lend);
        let name = self.name.clone();
        Self {
            extras,
            name,
            look: self.look.as_ref().map(|look| look.copy_over(spare.take())),
            ..*self
        }
    }

    /// Becomes a copy that was lent, but keeps its id. It goes field by field, so that the compiler
    /// can leave out those that an actor has left alone. Its old look becomes the `spare`.
    /// True if its name may have changed.
    #[inline(always)]
    pub(crate) fn take_back(
        &mut self,
        copy: Self,
        was_plain: bool,
        spare: &mut Option<Look>,
    ) -> bool {
        macro_rules! assign {
            ($($field:ident)+) => {{
                let Self { $($field,)+ id: _, look, name, extras } = copy;
                $(self.$field = $field;)+
                (look, name, extras)
            }};
        }
        let (look, name, extras) = assign!(
            position velocity acceleration angle spin drag top_speed lifetime solidity edge sides
            crush blinked teleported plain was_at was_turned gravity_scale bounce friction grip mass
            groups mask scale color opacity layer visible round size carrier
        );
        if was_plain && look.is_none() && name.is_none() && extras.is_none() {
            return false;
        }
        let renamed = self.name.as_ref().map(Arc::as_ptr) != name.as_ref().map(Arc::as_ptr);
        (*spare, self.name) = (std::mem::replace(&mut self.look, look), name);
        std::mem::replace(&mut self.extras, extras).into_iter().for_each(Extras::recycle);
        renamed
    }
}
