//! The game's name, in pixel lettering under a row of roofs.

use crate::{prelude::*, ui::theme};

/// `#` is a letter, `r` and `R` the shaded and lit slopes of a roof, `w` a wall, `y` a lit window and `s` stone.
const ROWS: [&str; 28] = [
    "..............................R...............................",
    ".............................RRr..............................",
    "............s................RRr...................s..........",
    ".........RR.s...............RRRrr..............s.s.s.s........",
    "........RRrrs.......s.......sssss.....Rr.......sssssss........",
    "..s....RRRrrr...RRRRsRRR....ssyss....RRrr.......sssss....Rr...",
    ".RsRR.RRRRrrrr.RRRRRRRRRr...sssss...RRRrrr.RRRR.ssyss...RRrr..",
    "RRRRRr.wwwwww.RRRRRRRRRrrr.RsssssR.RRRRrrrrRRRRrsssss..RRRrrr.",
    "wwwww..wywwyw..wwwwwwwwww.RRssyssRr.wwwwww.wwwwwsssss.RRRRrrrr",
    "wywyw..wwwwww..wywwywwwyw.wwsssssww.wywwyw.wywywsssss..wwwwww.",
    "wwwww..ww..ww..wwwwww.www.wwss.ssww.ww.www.wwwwwss.ss..wyw.ww.",
    "ssssssssssssssssssssssssssssssssssssssssssssssssssssssssssssss",
    "..............................................................",
    "########......................................................",
    ".###..###.....................................................",
    ".###..###.....................................................",
    ".###..###.###.###.###.##..#######..#####...#######..#####.....",
    ".#######...##..##..#####.##...##..##...##.##...##..##...##....",
    ".###..###..##..##..##..#.##...##.......##.##...##..##...##....",
    ".###...###.##..##..##....##...##...######.##...##..#######....",
    ".###...###.##..##..##.....#####...##...##..#####...##.........",
    ".###..###..##..##..##....##.......##...##.##.......##....#....",
    "########....###.##.###....######...####.##.######...#####.....",
    ".........................##....##.........##....##............",
    ".........................##....##.........##....##............",
    "..........................######...........######.............",
    "..............................................................",
    "..............................................................",
];
const FIRST_LETTER_ROW: usize = 13;
/// Centres the lettering under the roofs.
const LETTER_INDENT: f32 = 2.0;

pub(super) fn show(ui: &mut egui::Ui, pixel: f32) {
    let size = egui::vec2(ROWS[0].len() as f32, ROWS.len() as f32) * pixel;
    let corner = ui.allocate_space(size).1.min.round();
    let pixels =
        ROWS.iter().enumerate().flat_map(|(y, row)| row.bytes().enumerate().map(move |(x, key)| (x, y, key)));
    let squares = pixels.filter_map(|(x, y, key)| {
        let indent = if y >= FIRST_LETTER_ROW { LETTER_INDENT } else { 0.0 };
        let min = corner + egui::vec2(x as f32 + indent, y as f32) * pixel;
        Some((egui::Rect::from_min_size(min, egui::Vec2::splat(pixel)), colour(key, y)?))
    });
    let mut mesh = egui::Mesh::default();
    squares.clone().for_each(|(square, _)| {
        mesh.add_colored_rect(square.translate(egui::Vec2::splat(pixel / 2.0)), theme::INK)
    });
    squares.for_each(|(square, colour)| mesh.add_colored_rect(square, colour));
    ui.painter().add(mesh);
}

fn colour(key: u8, row: usize) -> Option<Color32> {
    Some(match key {
        b'#' => theme::rgb([0xfb, 0xe5, 0x8e])
            .lerp_to_gamma(theme::rgb([0xd8, 0x8c, 0x3c]), (row - FIRST_LETTER_ROW) as f32 / 12.0),
        b'R' => theme::rgb([0xdc, 0x7c, 0x52]),
        b'r' => theme::rgb([0xb5, 0x50, 0x3c]),
        b'w' => theme::rgb([0xc9, 0xab, 0x78]),
        b'y' => theme::rgb([0xfb, 0xe5, 0x8e]),
        b's' => theme::rgb([0x99, 0x94, 0x8f]),
        _ => return None,
    })
}
