//! The characters that word processors, web pages and printed stat blocks leave in pasted text.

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
