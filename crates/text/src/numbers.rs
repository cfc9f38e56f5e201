//! Numbers in figures.

/// "12,400".
pub fn number(value: impl Into<i128>) -> String {
    let value = value.into();
    let digits = value.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if value < 0 { "-" } else { "" }, groups.join(","))
}

/// "12,000" for 12,400.
pub fn round_number(value: u64) -> String {
    let unit = 10u64.pow(value.max(10).ilog10() - 1);
    number(value / unit * unit)
}

/// "14" or "0.3", with fewer decimals the larger it is.
pub fn rate(value: f32) -> String {
    match value {
        0.005..0.095 => format!("{value:.2}"),
        0.095..9.95 => format!("{value:.1}"),
        _ => number(value.round() as u64),
    }
}

pub fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

/// Rounded, with a plus sign on a gain.
pub fn signed(value: f32) -> String {
    let whole = value.round() as i64;
    format!("{}{}", if whole > 0 { "+" } else { "" }, number(whole))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped_from_the_right() {
        assert_eq!([0, 999, 1000, -1_234_567].map(number), ["0", "999", "1,000", "-1,234,567"]);
        assert_eq!([0.004, 0.026, 0.26, 1200.4].map(rate), ["0", "0.03", "0.3", "1,200"]);
    }

    #[test]
    fn nothing_is_shown_as_a_signed_zero() {
        assert_eq!([-0.4, 0.4, -0.6, 1200.0].map(signed), ["0", "0", "-1", "+1,200"]);
    }
}
