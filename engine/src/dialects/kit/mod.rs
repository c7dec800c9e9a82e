//! What the dialects' readers share.

pub(crate) mod advantage;
pub(crate) mod cursor;
pub(crate) mod expression;
pub(crate) mod modifiers;
pub(crate) mod sentence;
