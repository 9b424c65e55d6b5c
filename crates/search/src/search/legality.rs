//! Checking a path that somebody else has found.

use super::Neighbours;
use crate::grid::{Areas, Cell, Stepping, Surfaces, Terrain};

/// Why nothing can stand in the cell, if so.
pub fn check_open(terrain: &Terrain, cell: Cell) -> Result<(), String> {
    match terrain.ground(cell) {
        None => Err(terrain.size().off_the_map(cell)),
        Some(ground) if !ground.is_walkable() => Err(format!("{cell} is {}", ground.name())),
        Some(_) => Ok(()),
    }
}

/// Names the first cell or step of the path that breaks the rules of moving.
pub fn check_path(terrain: &Terrain, path: &[Cell], neighbours: Neighbours) -> Result<(), String> {
    path.first().map_or(Ok(()), |&first| check_open(terrain, first))?;
    for &[from, to] in path.array_windows() {
        check_open(terrain, to)?;
        if steps_from(terrain, from, neighbours).any(|next| next == to) {
            continue;
        }
        let fault = match (from.gap(to), neighbours) {
            ((0, 0), _) => "goes nowhere",
            ((1, 1), Neighbours::Four) => "is diagonal, and here only straight steps are allowed",
            ((1, 1), Neighbours::Eight) => "cuts a corner",
            _ => "is longer than one cell",
        };
        return Err(format!("the step from {from} to {to} {fault}"));
    }
    Ok(())
}

/// The cells that are one legal step from an open one.
pub fn steps_from(
    terrain: &Terrain,
    from: Cell,
    neighbours: Neighbours,
) -> impl Iterator<Item = Cell> + use<> {
    terrain.steps_from(from).and(neighbours.directions()).map(move |way| from.step(way))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault_of(path: &[(u16, u16)], neighbours: Neighbours) -> Option<String> {
        let terrain = Terrain::from_rows("...\n.@.\n..W").unwrap();
        let path: Vec<Cell> = path.iter().map(|&(x, y)| Cell::new(x, y)).collect();
        check_path(&terrain, &path, neighbours).err()
    }

    #[test]
    fn the_first_fault_of_a_path_is_named() {
        for (path, fault) in [
            (&[(0, 0), (1, 0), (2, 0), (2, 1)][..], None),
            (&[(0, 0), (2, 0)], Some("the step from 0,0 to 2,0 is longer than one cell")),
            (&[(0, 1), (1, 0)], Some("the step from 0,1 to 1,0 cuts a corner")),
            (&[(0, 1), (0, 1)], Some("the step from 0,1 to 0,1 goes nowhere")),
            (&[(2, 1), (2, 2)], Some("2,2 is water")),
            (&[(2, 0), (3, 0)], Some("3,0 is off the map, which is 3×3")),
        ] {
            assert_eq!(fault_of(path, Neighbours::Eight).as_deref(), fault);
        }
        assert!(fault_of(&[(0, 1), (1, 0)], Neighbours::Four).unwrap().contains("is diagonal"));
    }
}
