//! The characters that word processors, web pages and printed stat blocks leave in pasted text,
//! and the text that a spreadsheet would take for something else.

/// Whether `c` takes no room on the screen, as a zero-width space or a soft hyphen doesn't.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
    )
}

/// The ASCII character that `c` stands for: a minus for any dash, and the plain form of a
/// full-width one. Any other stands for itself.
pub fn plain(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2043}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET).unwrap_or(c),
        _ => c,
    }
}

/// Whether a spreadsheet would run `text` as a formula, read it as a date or round it.
pub fn is_misread_in_a_cell(text: &str) -> bool {
    /// A spreadsheet rounds a number that is longer.
    const MOST_DIGITS: usize = 15;
    let start = text.trim_start();
    let is_number = start.len() <= MOST_DIGITS
        && start
            .parse::<f64>()
            .is_ok_and(|number| number.is_finite() && number.to_string() == start);
    let looks_numeric = start.starts_with(|c: char| c.is_ascii_digit())
        && start.chars().all(|c| c.is_ascii_digit() || "/-:., eE".contains(c));
    !is_number && (looks_numeric || start.starts_with(['=', '+', '-', '@']))
}

fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    is_misread_in_a_cell(bare) || (bare != text && bare.parse::<i64>().is_ok())
}

/// `text` with an apostrophe before it if it needs one in a spreadsheet's cell.
pub fn guarded(text: &str) -> String {
    format!("{}{text}", if needs_guard(text) { "'" } else { "" })
}

/// The text that [`guarded`] made `cell` of. It also frees a number that somebody has typed as text.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|_| needs_guard(cell)).unwrap_or(cell)
}
