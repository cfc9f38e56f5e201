//! Numbers as panels show them.

/// A whole number with its thousands set apart.
pub(crate) fn grouped(number: impl Into<i64>) -> String {
    let number = number.into();
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(","))
}

/// Rounded, with a plus sign on a gain.
pub(crate) fn signed(number: f32) -> String {
    let whole = number.round() as i64;
    format!("{}{}", if whole > 0 { "+" } else { "" }, grouped(whole))
}

/// With a decimal only while it is small enough for one to matter.
pub(crate) fn amount(number: f32) -> String {
    match number {
        ..0.05 => "0".to_owned(),
        ..9.95 => format!("{number:.1}"),
        _ => grouped(number.round() as i64),
    }
}

pub(crate) fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_grouped_from_the_right() {
        assert_eq!([0, 999, 1000, -1_234_567].map(super::grouped), ["0", "999", "1,000", "-1,234,567"]);
    }

    #[test]
    fn nothing_is_shown_as_a_signed_zero() {
        assert_eq!([-0.4, 0.4, -0.6, 1200.0].map(super::signed), ["0", "0", "-1", "+1,200"]);
    }
}
