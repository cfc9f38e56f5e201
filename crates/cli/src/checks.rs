//! Checks that several groups of flags share.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use crate::{error::Error, prelude::*};

/// Fails on the first of these flags that is given, with a message of its name and the `reason`.
pub(crate) fn refuse_any<const N: usize>(flags: [(&str, bool); N], reason: &str) -> Result<(), Error> {
    let given = flags.into_iter().find(|&(_, is_given)| is_given);
    given.map_or(Ok(()), |(flag, _)| Err(Error::usage(format!("{flag} {reason}"))))
}

/// A parser for whole numbers whose every refusal states the range.
pub(crate) fn within<N>(range: RangeInclusive<N>) -> impl Fn(&str) -> Result<N, String> + Clone
where
    N: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = typed::whole_number(text).filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
    }
}
