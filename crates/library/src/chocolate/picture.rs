//! A chocolate bar, drawn as text or as a picture.

use std::io::{self, Write};

use chomp_games::chocolate::{Bar, Dimensions};

use crate::cells::with_commas;
use crate::picture::{Figure, Mark, Svg, Tile, check_size, panel};
use crate::question::About;
use crate::sheet::write_aligned;
use crate::{Format, Move, Picture, Result, Sheet};

/// The edge of a cube, in pixels.
const EDGE: i64 = 28;
/// The room for the numbers along an axis, and for its name.
const AXIS: i64 = 36;
const CUTS_ACROSS: usize = 7;

impl super::Bar {
    /// The bar as text or as a picture, if that spans at most 250,000 squares.
    pub fn drawing(&self) -> Result<Sheet<'_>> {
        check_size(self.drawn_squares())?;
        let about = About::new("bar draw").only(&[Format::Text]).picture(self.drawn_squares());
        Ok(Sheet::new(about, &[""; 0])
            .with_text(|out| Ok(write_view(out, &self.cubes)?))
            .with_picture(|| self.picture("")))
    }

    pub(super) fn drawn_squares(&self) -> u64 {
        let corner = self.cubes.corner();
        let [x, y, z] = [corner.x, corner.y, corner.z].map(|last| u64::from(last) + 1);
        if self.cubes.dimensions() == Dimensions::Two { y * z } else { x * y + y * z + z * x }
    }

    /// Its name, as the papers write it.
    pub(super) fn title(&self) -> String {
        let name = if self.cubes.dimensions() == Dimensions::Two { 'f' } else { 'F' };
        let height = self.height.replace(char::is_whitespace, " ");
        format!("CB({name}, {}) with {name} = {height}", self.corner(", "))
    }

    /// The bar under its name, and then a remark.
    pub(super) fn picture(&self, remark: &str) -> Picture {
        figure(&self.cubes).titled(&(self.title() + remark))
    }

    /// The bar, over a tile for each groove that it can be cut along.
    pub(super) fn with_cuts(&self, mark: &dyn Fn(&Move) -> Mark) -> Figure<'_> {
        let corner = self.cubes.corner();
        let mut cuts = self.cubes.moves(corner).map(|left| self.cut(left));
        let mut figures = vec![figure(&self.cubes)];
        for (axis, grooves) in [("x", corner.x), ("y", corner.y), ("z", corner.z)] {
            let tile = |(index, cut): (usize, Move)| Tile {
                place: (index / CUTS_ACROSS, index % CUTS_ACROSS),
                name: index.to_string(),
                mark: mark(&cut),
                bite: Some(cut),
                ..Tile::default()
            };
            let tiles: Vec<Tile> =
                cuts.by_ref().take(grooves as usize).enumerate().map(tile).collect();
            if grooves > 0 {
                let size = Tile::size_for(&tiles);
                figures.push(panel(tiles, size, false).captioned(&format!("Cut {axis} down to")));
            }
        }
        Figure::grid(figures, 1)
    }
}

pub(super) fn write_view(out: &mut impl Write, bar: &Bar) -> io::Result<()> {
    match bar.dimensions() {
        Dimensions::Two => write_side_view(out, bar),
        Dimensions::Three => write_top_view(out, bar),
    }
}

fn write_side_view(out: &mut impl Write, bar: &Bar) -> io::Result<()> {
    let corner = bar.corner();
    let (margin, width) = (corner.y.to_string().len(), corner.z.to_string().len() + 1);
    for y in (0..=u64::from(corner.y)).rev() {
        write!(out, "{y:margin$}")?;
        for z in 0..=corner.z {
            let symbol = match (y, z) {
                (0, 0) => 'P',
                _ if y < bar.cubes(0, z) => '#',
                _ => ' ',
            };
            write!(out, "{symbol:>width$}")?;
        }
        writeln!(out)?;
    }
    write!(out, "{:margin$}", "")?;
    (0..=corner.z).try_for_each(|z| write!(out, "{z:width$}"))?;
    writeln!(out)
}

fn write_top_view(out: &mut impl Write, bar: &Bar) -> io::Result<()> {
    let corner = bar.corner();
    let line = |label: String, cell: &dyn Fn(u32) -> u64| {
        [label].into_iter().chain((0..=corner.z).map(|z| cell(z).to_string())).collect()
    };
    let mut lines = vec![line("x\\z".into(), &u64::from)];
    lines.extend((0..=corner.x).map(|x| line(x.to_string(), &|z| bar.cubes(x, z))));
    writeln!(out, "Cubes in each column; the bitter one is at the foot of x = 0, z = 0.")?;
    write_aligned(out, &lines)
}

/// One face of a cube, by its corners as (x, y, z).
struct Face {
    corners: [(i64, i64, i64); 4],
    /// The x, y and z of its cube.
    cube: [u32; 3],
    opacity: f32,
}

/// The faces that show from the corner of the bitter cube. The columns only rise from there, so
/// no face hides another. Two dimensions have only the faces towards x = 0.
fn faces(bar: &Bar) -> Vec<Face> {
    let corner = bar.corner();
    let mut faces = Vec::new();
    for (u, w) in (0..=corner.x).flat_map(|u| (0..=corner.z).map(move |w| (u, w))) {
        let (x, z, top) = (i64::from(u), i64::from(w), bar.cubes(u, w) as i64);
        let mut add = |y: i64, opacity, corners| {
            faces.push(Face { corners, cube: [u, y as u32, w], opacity });
        };
        for y in u.checked_sub(1).map_or(0, |u| bar.cubes(u, w) as i64)..top {
            add(y, 1.0, [(x, y, z), (x, y, z + 1), (x, y + 1, z + 1), (x, y + 1, z)]);
        }
        if bar.dimensions() == Dimensions::Three {
            for y in w.checked_sub(1).map_or(0, |w| bar.cubes(u, w) as i64)..top {
                add(y, 0.8, [(x, y, z), (x + 1, y, z), (x + 1, y + 1, z), (x, y + 1, z)]);
            }
            add(top - 1, 0.6, [(x, top, z), (x + 1, top, z), (x + 1, top, z + 1), (x, top, z + 1)]);
        }
    }
    faces
}

/// The bar from the side, or in three dimensions an isometric view. A page can preview a cut: each
/// face has its `data-cube`, and a cut takes the cubes with a coordinate past what it leaves.
fn figure(bar: &Bar) -> Figure<'_> {
    let is_flat = bar.dimensions() == Dimensions::Two;
    // To the right of the bitter corner, and above it.
    let project = move |(x, y, z): (i64, i64, i64)| match is_flat {
        true => (z * EDGE, y * EDGE),
        false => ((z - x) * (EDGE * 6 / 7), (x + z) * (EDGE / 2) + y * EDGE),
    };
    let corner = bar.corner();
    let [x, y, z] = [corner.x, corner.y, corner.z].map(|last| i64::from(last) + 1);
    let left = if is_flat { 0 } else { AXIS / 2 - project((x, 0, 0)).0 };
    let bottom = project((x, y, z)).1;
    let draw_faces = move |svg: &mut Svg| {
        for Face { corners, cube, opacity } in faces(bar) {
            let class = if cube == [0; 3] { "poison" } else { "chocolate" };
            let points =
                corners.map(project).map(|(right, up)| format!("{},{}", left + right, bottom - up));
            let (points, cube) = (points.join(" "), with_commas(&cube[usize::from(is_flat)..]));
            svg.shape(
                "polygon",
                &[
                    ("class", &class),
                    ("fill-opacity", &opacity),
                    ("points", &points),
                    ("data-cube", &cube),
                ],
            );
        }
    };
    // Numbers the cubes along an edge, which `point` walks. Its name stands twice as far aside.
    let draw_axis = move |svg: &mut Svg,
                          (name, cubes): (&str, i64),
                          point: &dyn Fn(i64) -> (i64, i64, i64),
                          (right, down): (i64, i64)| {
        let mut write = |(from, to), steps: i64, words: &str| {
            let (from, to) = (project(point(from)), project(point(to)));
            let across = left + (from.0 + to.0) / 2 + steps * right;
            let below = bottom - (from.1 + to.1) / 2 + steps * down + 4;
            svg.text("axis", across as usize, below as usize, words);
        };
        (0..cubes).for_each(|at| write((at, at + 1), 1, &at.to_string()));
        write((0, cubes), 2, name);
    };
    let width = left + project((0, 0, z)).0 + AXIS;
    Figure::new(width as usize, (bottom + AXIS) as usize, move |svg| {
        svg.group("g", &[("class", &"cubes")], draw_faces);
        draw_axis(svg, ("z", z), &|at| (0, 0, at), (if is_flat { 0 } else { 6 }, 14));
        draw_axis(svg, ("y", bar.cubes(0, corner.z) as i64), &|at| (0, at, z), (16, 0));
        if !is_flat {
            draw_axis(svg, ("x", x), &|at| (at, 0, 0), (-6, 14));
        }
    })
}
