//! "Did you mean" for names that users type.

/// A phrase that offers the name nearest to `typed`, or lists them all if none is near.
pub fn suggest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    match nearest(typed, names.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("choose from {}", names.join(", ")),
    }
}

/// The name that `typed` could be a slip for.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // No name is this long, and comparing takes time in proportion to the length.
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    let slips_allowed = (typed.len() / 3).clamp(1, 3);
    let slips = names.into_iter().map(|name| (strsim::damerau_levenshtein(&typed, name), name));
    slips.min().filter(|&(slips, _)| slips <= slips_allowed).map(|(_, name)| name)
}
