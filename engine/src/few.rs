//! A list that usually has one item.

use std::ops::{Deref, DerefMut};

/// Most rolls have one instruction, one line and one total. A `Vec` for each of these would spend
/// more time in the allocator than the dice take, so a first item is held in place.
#[derive(Clone, Debug, Default)]
pub(crate) enum Few<T> {
    #[default]
    None,
    One(T),
    Many(Vec<T>),
}

impl<T> Few<T> {
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        match self {
            Self::None => *self = Self::One(item),
            Self::One(_) => self.spill(item),
            Self::Many(items) => items.push(item),
        }
    }

    #[inline]
    pub fn truncate(&mut self, length: usize) {
        match self {
            Self::One(_) if length == 0 => *self = Self::None,
            Self::Many(items) => items.truncate(length),
            Self::None | Self::One(_) => {}
        }
    }

    fn spill(&mut self, second: T) {
        if let Self::One(first) = std::mem::take(self) {
            let mut items = Vec::with_capacity(4);
            items.extend([first, second]);
            *self = Self::Many(items);
        }
    }
}

impl<T> Deref for Few<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::None => &[],
            Self::One(item) => std::slice::from_ref(item),
            Self::Many(items) => items,
        }
    }
}

impl<T> DerefMut for Few<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::None => &mut [],
            Self::One(item) => std::slice::from_mut(item),
            Self::Many(items) => items,
        }
    }
}

impl<'a, T> IntoIterator for &'a Few<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T> Extend<T> for Few<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_what_a_vec_would() {
        for (first, kept, then) in (0..27).map(|case| (case % 3, case / 3 % 3, case / 9)) {
            let (mut few, mut vec) = (Few::None, Vec::new());
            few.extend(0..first);
            vec.extend(0..first);
            few.truncate(kept);
            vec.truncate(kept);
            few.extend(10..10 + then);
            vec.extend(10..10 + then);
            assert_eq!(*few, *vec);
        }
    }
}
