//! The window's colours, type and spacing.

use bevy_egui::egui;
use bevy_egui::egui::{
    Color32, CornerRadius, FontId, Frame, Response, RichText, Shadow, Stroke, TextStyle, vec2,
};

pub(crate) const PANEL: Color32 = Color32::from_rgb(0x22, 0x28, 0x22);
/// Behind the world, the plots and text fields.
pub(crate) const WELL: Color32 = Color32::from_rgb(0x16, 0x1a, 0x17);
/// Beyond the edge of a map.
pub(crate) const HAZE: Color32 = Color32::from_rgb(0x2a, 0x42, 0x48);
pub(crate) const LINE: Color32 = Color32::from_rgb(0x3b, 0x45, 0x3a);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xf1, 0xed, 0xdf);
pub(crate) const MUTED: Color32 = Color32::from_rgb(0xc0, 0xc8, 0xb4);
pub(crate) const GOLD: Color32 = Color32::from_rgb(0xf2, 0xb1, 0x3c);
pub(crate) const SILVER: Color32 = Color32::from_rgb(0xcf, 0xd8, 0xe0);
pub(crate) const BRONZE: Color32 = Color32::from_rgb(0xf0, 0xb4, 0x88);
pub(crate) const ERROR: Color32 = Color32::from_rgb(0xff, 0xaa, 0x9d);
/// The outline of the art.
pub(crate) const INK: Color32 = Color32::from_rgb(0x2e, 0x21, 0x18);
/// Orange and blue stay apart for colour-blind players.
pub(crate) const HUNTER: Color32 = Color32::from_rgb(0xff, 0x6a, 0x2b);
pub(crate) const PREY: Color32 = Color32::from_rgb(0x8f, 0xdc, 0xff);
/// Of a search on the ground.
pub(crate) const GLOW: Color32 = Color32::from_rgb(0xff, 0xf0, 0xb0);

pub(crate) fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        for (text, size) in [
            (TextStyle::Heading, 20.0),
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.slider_rail_height = 5.0;
        style.spacing.tooltip_width = 300.0;
        style.spacing.indent = 14.0;
        // Or nothing would show that there is more below.
        style.spacing.scroll.dormant_handle_opacity = 0.5;
        style.spacing.window_margin = 14.into();

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.weak_text_color, visuals.error_fg_color, visuals.hyperlink_color) =
            (Some(MUTED), ERROR, GOLD);
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.window_corner_radius = 10.into();
        visuals.selection.bg_fill = Color32::from_rgb(0x7d, 0x5f, 0x22);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        visuals.indent_has_left_vline = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        widgets.noninteractive.fg_stroke.color = TEXT;
        let states = [
            (&mut widgets.inactive, 0),
            (&mut widgets.open, 5),
            (&mut widgets.hovered, 10),
            (&mut widgets.active, 13),
        ];
        for (state, lift) in states {
            state.bg_fill = Color32::from_rgb(0x37 + lift, 0x41 + lift, 0x36 + lift);
            state.weak_bg_fill = state.bg_fill;
            state.fg_stroke.color = TEXT;
            state.corner_radius = 6.into();
        }
    });
}

/// A panel along one side of the world or the lab.
pub(crate) fn bar() -> Frame {
    Frame::new().fill(PANEL).inner_margin(egui::Margin::symmetric(10, 6))
}

/// A box that floats over the world.
pub(crate) fn card() -> Frame {
    let shadow = Shadow { offset: [0, 3], blur: 12, spread: 0, color: Color32::from_black_alpha(110) };
    Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.0, LINE))
        .corner_radius(CornerRadius::same(10))
        .inner_margin(egui::Margin::symmetric(8, 6))
        .shadow(shadow)
}

/// The button that a player most likely wants.
pub(crate) fn primary(text: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(text).color(Color32::BLACK).size(15.0)).fill(GOLD)
}

pub(crate) fn error(text: &str) -> RichText {
    RichText::new(ecosphere_base::wording::printable(text).replace('`', "")).small().color(ERROR)
}

/// A message about what is wrong, which wraps to the room that there is.
pub(crate) fn error_label(ui: &mut egui::Ui, text: &str) -> Response {
    let label = ui.add(egui::Label::new(error(text)).wrap());
    super::focus::make_live(&label);
    label
}

/// Says what a control with no words does, to the pointer and to screen readers.
pub(crate) fn named(control: Response, name: &str) -> Response {
    control.ctx.accesskit_node_builder(control.id, |node| node.set_label(name));
    control.on_hover_text(name)
}

/// A viewer's own, which is always the same for one name. Each is light enough for text on a card.
pub(crate) fn of_a_viewer(name: &str) -> Color32 {
    let hue = crc32fast::hash(name.as_bytes()) as f32 / u32::MAX as f32;
    egui::ecolor::HsvaGamma { h: hue, s: 0.5, v: 1.0, a: 1.0 }.into()
}

/// Black or white, whichever has more contrast. That is at least 4.5 to 1 on any ground.
pub(crate) fn ink_on(ground: Color32) -> Color32 {
    if luminance(ground) > 0.179 { Color32::BLACK } else { Color32::WHITE }
}

/// From 0 to 1, as WCAG defines it.
pub(crate) fn luminance(colour: Color32) -> f32 {
    let light = egui::Rgba::from(colour);
    0.2126 * light.r() + 0.7152 * light.g() + 0.0722 * light.b()
}

pub(crate) fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(MUTED)
}

/// A colour made more see-through. egui premultiplies in gamma space but Bevy blends in linear space,
/// where egui's own way would darken a fading colour.
pub(crate) fn fade(colour: Color32, opacity: f32) -> Color32 {
    let opacity = opacity.clamp(0.0, 1.0);
    let dimmed = |channel: u8| (f32::from(channel) * opacity.powf(1.0 / 2.2)) as u8;
    Color32::from_rgba_premultiplied(
        dimmed(colour.r()),
        dimmed(colour.g()),
        dimmed(colour.b()),
        (opacity * f32::from(colour.a())) as u8,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fading_twice_by_half_is_fading_to_a_quarter() {
        let twice = fade(fade(GOLD, 0.5), 0.5).to_array();
        let once = fade(GOLD, 0.25).to_array();
        for (one, other) in twice.into_iter().zip(once) {
            assert!(one.abs_diff(other) <= 1, "{twice:?} is not {once:?}");
        }
    }
}
