//! The fonts in which names are drawn. The window takes the same ones, so a name that passes here can be shown there.

use std::sync::{Arc, LazyLock};

use epaint::text::{FontData, FontDefinitions};

/// For Chinese, for Japanese and for Korean, the families that Linux, Windows and macOS have, the likeliest first.
#[cfg(not(target_family = "wasm"))]
const FAMILIES: [&[&str]; 3] = [
    &["Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans SC", "Droid Sans Fallback"],
    &["Yu Gothic", "Meiryo", "Hiragino Sans", "Noto Sans JP", "IPAGothic"],
    &["Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans KR", "NanumGothic"],
];
/// Each of these has all three scripts.
#[cfg(not(target_family = "wasm"))]
const WHOLE_FAMILIES: &[&str] =
    &["Noto Sans CJK SC", "Source Han Sans SC", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei"];

/// The game's own, and after them the system's for Chinese, Japanese and Korean.
pub fn for_names() -> FontDefinitions {
    static OF_THE_SYSTEM: LazyLock<Vec<Arc<FontData>>> = LazyLock::new(east_asian);
    let mut fonts = FontDefinitions::default();
    for (place, font) in OF_THE_SYSTEM.iter().enumerate() {
        let name = format!("system {place}");
        fonts.font_data.insert(name.clone(), font.clone());
        fonts.families.values_mut().for_each(|family| family.push(name.clone()));
    }
    fonts
}

#[cfg(not(target_family = "wasm"))]
fn east_asian() -> Vec<Arc<FontData>> {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let find = |names: &[&str]| {
        let families: Vec<_> = names.iter().map(|&name| fontdb::Family::Name(name)).collect();
        system.query(&fontdb::Query { families: &families, ..fontdb::Query::default() })
    };
    let faces = match find(WHOLE_FAMILIES) {
        Some(face) => vec![face],
        None => FAMILIES.into_iter().filter_map(find).collect(),
    };
    // Leaked, since epaint would copy owned bytes for each of its users, and they are tens of megabytes.
    let keep =
        |bytes: &[u8], index| Arc::new(FontData { index, ..FontData::from_static(bytes.to_vec().leak()) });
    faces.into_iter().filter_map(|face| system.with_face_data(face, keep)).collect()
}

/// A page may not read the system's fonts.
#[cfg(target_family = "wasm")]
fn east_asian() -> Vec<Arc<FontData>> {
    Vec::new()
}
