//! Typed indices, such as the id of a city or a lot.

/// Declares newtypes that index a list. The calling crate must depend on `serde`.
#[macro_export]
macro_rules! index_ids {
    ($($(#[$attribute:meta])* $name:ident($number:ty);)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub struct $name(pub $number);

        impl $name {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
