//! The arithmetic of the [join](super::join): making a group's panels, and multiplying them.

use std::ops::Range;
use std::sync::Arc;

use chomp_lattice::cut::Removal;

use super::join::{Batch, Join};
use super::key::{PanelKind, PanelName};
use super::pool::{Pool, Row};
use super::simd::algebra::Residues;
use super::simd::arithmetic::ResidueWork;
use super::simd::line::{LINE_BYTES, Line, STRIP_LINES, prefetch_line, strips};
use super::simd::transpose::{Turn, transpose};
use super::simd::vectors::{Vectors, apart};

/// Room to transpose the cells of any residues.
type TwoTiles = [[Line; 32]; 2];

/// A group's cells for a range of the arms that will read them.
#[derive(Clone)]
pub struct Panel {
    pub name: PanelName,
    /// Whether it is a copy of a part of another worker's.
    pub is_slice: bool,
    pub row: Arc<Row>,
}

/// The bytes of a panel's row that hold these cells.
pub fn cell_bytes(cells: &Range<usize>) -> Range<usize> {
    cells.start * LINE_BYTES..cells.end * LINE_BYTES
}

impl Panel {
    #[inline(always)]
    fn new(
        name: PanelName,
        cells: Range<usize>,
        pool: &Pool,
        cell: impl Fn(usize) -> Line,
    ) -> Panel {
        let mut row = pool.lock().take(cell_bytes(&cells));
        for strip in strips(&row.range()) {
            row.prefetch(strip + 2);
            for (index, line) in (strip * STRIP_LINES..).zip(row.strip_mut(strip)) {
                if cells.contains(&index) {
                    *line = cell(index);
                }
            }
        }
        Panel { name, is_slice: false, row: Arc::new(row) }
    }

    /// Whether it has the cells of these arms.
    pub fn serves(&self, arms: &Range<usize>) -> bool {
        let (wanted, held) = (cell_bytes(arms), self.row.range());
        held.start <= wanted.start && wanted.end <= held.end
    }

    /// Its cells for the arms of `reader`, transposed: a cell for each of its own arms, in which
    /// only the reader's lanes are not zero, if `tiles` began as zeros.
    #[inline(always)]
    fn turned_for<'a, A: Residues, V: Vectors>(
        &self,
        vectors: V,
        reader: PanelName,
        tiles: &'a mut TwoTiles,
    ) -> &'a [Line] {
        let [gathered, turned] = tiles;
        for (lane, arm) in reader.lanes().zip(reader.arms()) {
            gathered[lane] = *self.row.line(arm);
        }
        transpose::<A, V>(vectors, gathered, turned, Turn::ToCells);
        &turned[self.name.lanes()]
    }
}

/// Those of `panels` that have cells for `reader`. Each is fetched while the one before is used.
#[inline(always)]
fn serving<'a>(
    panels: impl Iterator<Item = &'a Panel>,
    reader: PanelName,
) -> impl Iterator<Item = &'a Panel> {
    let mut panels = panels.filter(move |panel| panel.serves(&reader.arms())).peekable();
    std::iter::from_fn(move || {
        let panel = panels.next();
        if let Some(next) = panels.peek() {
            reader.arms().for_each(|arm| prefetch_line(next.row.line(arm)));
        }
        panel
    })
}

/// Turns a group's `cells` of one factor, one for each leg, into its panel, and its band if any.
pub struct Transform<'a> {
    pub join: &'a Join,
    pub name: PanelName,
    pub cells: &'a mut [Line],
    pub bands: &'a [Panel],
    pub pool: &'a Pool,
    pub panels: &'a mut Vec<Panel>,
}

impl ResidueWork for Transform<'_> {
    #[inline(always)]
    fn run<A: Residues, V: Vectors>(self, algebra: A, vectors: V) {
        apart!(vectors, { self.make_panels(algebra, vectors) });
    }
}

impl Transform<'_> {
    #[inline(always)]
    fn make_panels<A: Residues, V: Vectors>(self, algebra: A, vectors: V) {
        let Transform { join, name, cells, bands, pool, panels } = self;
        let factor = join.factor(name.kind);
        let (legs, rank) = (&factor.legs, factor.arms.rank_of(name.first_arm));
        let mut tiles = TwoTiles::default();
        let banded = join.symmetric && name.kind == PanelKind::Handover;
        if banded {
            let band = |band| Panel::new(band, join.cells_of(band), pool, |leg| cells[leg]);
            panels.extend(join.band_of(name).map(band));
            let mut gathered = 0;
            for band in serving(bands.iter(), name) {
                let turned = band.turned_for::<A, V>(vectors, name, &mut tiles);
                cells[band.name.arms()].copy_from_slice(turned);
                gathered += turned.len();
            }
            let wanted = legs.of_ranks(rank.saturating_sub(legs.corners())..rank).len();
            assert_eq!(gathered, wanted, "a band has gone missing");
        } else if join.symmetric {
            for cell in &mut cells[legs.of_ranks(rank + 1..legs.ranks())] {
                *cell = algebra.combine_lines(vectors, *cell, *cell);
            }
        }
        // The last line goes first, so that only corners of the original leg are removed.
        for (line, removals) in factor.removals.iter().enumerate().rev() {
            let lowest = match (join.symmetric, banded) {
                (false, _) => 0,
                (true, false) => rank + 1,
                // Each line above can still carry a difference up by one rank.
                (true, true) => (rank + 1).saturating_sub(legs.corners().min(line + 1)),
            };
            let first = legs.of_ranks(0..lowest).end;
            let first = removals.partition_point(|removal| (removal.diagram as usize) < first);
            for &Removal { diagram, left } in removals[first..].iter().rev() {
                let (diagram, left) = (diagram as usize, left as usize);
                cells[diagram] = algebra.subtract(vectors, cells[diagram], cells[left]);
            }
        }
        let partners = join.cells(name.kind, rank);
        panels.push(Panel::new(name, partners, pool, |arm| cells[factor.turned[arm] as usize]));
    }
}

/// Multiplies a panel that a batch made with all its partners so far.
pub struct Meeting<'a> {
    pub batch: &'a Batch,
    pub own: &'a Panel,
    pub panels: &'a [Panel],
    /// Gets the sum of the products, and their number.
    pub result: &'a mut (u64, u64),
}

impl ResidueWork for Meeting<'_> {
    #[inline(always)]
    fn run<A: Residues, V: Vectors>(self, algebra: A, vectors: V) {
        apart!(vectors, { self.multiply(algebra, vectors) });
    }
}

impl Meeting<'_> {
    #[inline(always)]
    fn multiply<A: Residues, V: Vectors>(self, algebra: A, vectors: V) {
        let Meeting { batch, own, panels, result } = self;
        let other = if own.name.kind == PanelKind::Handover {
            PanelKind::Arrivals
        } else {
            PanelKind::Handover
        };
        let partners = panels.iter().filter(|it| it.name.kind == other && batch.reads(it.name));
        let (mut sum, mut products) = (0u128, 0);
        let mut tiles = TwoTiles::default();
        for partner in serving(partners, own.name) {
            partner.name.arms().for_each(|arm| prefetch_line(own.row.line(arm)));
            let turned = partner.turned_for::<A, V>(vectors, own.name, &mut tiles);
            for (arm, cell) in partner.name.arms().zip(turned) {
                sum += u128::from(algebra.dot(vectors, *own.row.line(arm), *cell));
            }
            products += u64::from(partner.name.count) * u64::from(own.name.count);
        }
        *result = ((sum % u128::from(algebra.modulus())) as u64, products)
    }
}
