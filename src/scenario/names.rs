//! Names as people type them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::typography::is_invisible;

/// The form in which names are compared: no outer spaces, letter case or normal form.
pub fn fold(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    // Going through upper case joins ß with SS, and ς with σ.
    name.nfkd().flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfkc().collect()
}

/// Whether [`fold`] makes `folded` of `name`. It spares the copy where it can.
pub fn folds_to(name: &str, folded: &str) -> bool {
    if name.is_ascii() { name.trim().eq_ignore_ascii_case(folded) } else { fold(name) == folded }
}

/// The index of `wanted` among `names`, or else words to add to "there is no such name".
pub fn find_name<'a>(
    wanted: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, String> {
    let folded = fold(wanted);
    names.clone().position(|name| folds_to(name, &folded)).ok_or_else(|| hint(wanted, names))
}

/// The name that `wanted` is a slip for, if any is near enough.
pub fn near_miss<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 200;
    let wanted = fold(wanted);
    let comparable = |name: &&str| name.len().max(wanted.len()) <= LONGEST_COMPARED;
    let gap = |name| (strsim::osa_distance(&wanted, &fold(name)), name);
    let (gap, name) = names.filter(comparable).map(gap).min_by_key(|&(gap, _)| gap)?;
    (gap <= (wanted.chars().count() / 3).max(1)).then_some(name)
}

/// "; did you mean …?" for a near miss, the whole list if it is short, or nothing.
pub fn hint<'a>(wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> String {
    const LONGEST_LIST: usize = 8;
    match near_miss(wanted, names.clone()) {
        Some(name) => {
            let unseen = invisible_in(wanted).or_else(|| invisible_in(name)).unwrap_or_default();
            format!("{unseen}; did you mean \"{name}\"?")
        }
        _ if (1..=LONGEST_LIST).contains(&names.clone().count()) => {
            format!("; the choices are {}", names.collect::<Vec<_>>().join(", "))
        }
        _ => String::new(),
    }
}

/// Words to add to a message about a name that looks right and isn't.
pub fn invisible_in(name: &str) -> Option<String> {
    let (before, unseen) = name.match_indices(is_invisible).next()?;
    let code = unseen.escape_unicode();
    Some(format!("; there is an invisible character in \"{}{code}…\"", &name[..before]))
}

/// Whether a terminal would obey `c` instead of showing it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of `text` with every control character spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let spell =
        |c: char| if is_unprintable(c) { c.escape_debug().to_string() } else { c.to_string() };
    Cow::Owned(text.chars().map(spell).collect())
}
