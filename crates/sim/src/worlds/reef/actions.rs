//! What each creature does when its wait is over. Both clocks drive this same code.

use bevy_ecs::prelude::*;
use ecosphere_base::random::{Dice, Purpose};
use ecosphere_search::grid::Cell;

use super::{Conditions, OYSTER, SEA_HARE, SEAWEED};
use crate::model::{Cause, Clock};
use crate::worlds::board::{Piece, Pieces};

/// Seconds, which are ticks.
pub(super) const LONGEST_WAIT: u32 = 60;

/// The tick at which a wait that begins now ends.
pub(super) fn after_a_wait(world: &World, dice: &mut Dice) -> u64 {
    world.resource::<Clock>().after(1 + dice.below(LONGEST_WAIT))
}

/// Does nothing if the creature was killed while it waited.
pub(super) fn act(world: &mut World, entity: Entity) {
    let (conditions, clock) = (*world.resource::<Conditions>(), *world.resource::<Clock>());
    let reef = Pieces(world);
    let Some(piece) = reef.living(entity) else { return };
    let mut action = Action { reef, piece, dice: clock.draw(Purpose::Turn).and(piece.id).dice() };
    action.start_waiting(piece);
    match piece.species {
        OYSTER => action.oyster(conditions.oyster_chance),
        SEAWEED => action.seaweed(conditions.seaweed_chance),
        _ => action.sea_hare(conditions.starve),
    }
}

struct Action<'w> {
    reef: Pieces<'w>,
    piece: Piece,
    dice: Dice,
}

impl Action<'_> {
    fn oyster(&mut self, birth_chance: f64) {
        let (board, cell) = (self.reef.board(), self.piece.cell);
        if board.beside(cell, Some(OYSTER)).count() == 6 {
            return self.reef.kill(cell, Cause::Crowded);
        }
        let settled: Vec<Cell> =
            board.beside(cell, None).filter(|_| self.dice.happens(birth_chance)).collect();
        settled.into_iter().for_each(|cell| self.breed(cell));
    }

    fn seaweed(&mut self, birth_chance: f64) {
        let (board, cell) = (self.reef.board(), self.piece.cell);
        if board.beside(cell, Some(SEAWEED)).next().is_none() {
            return self.reef.kill(cell, Cause::Isolated);
        }
        let taken: Vec<Cell> =
            board.beside(cell, Some(OYSTER)).filter(|_| self.dice.happens(birth_chance)).collect();
        for cell in taken {
            self.reef.kill(cell, Cause::Overgrown);
            self.breed(cell);
        }
    }

    fn sea_hare(&mut self, starve: u32) {
        if let Some(meal) = self.dice.pick_among(self.reef.board().beside(self.piece.cell, Some(SEAWEED))) {
            self.reef.eat(&mut self.piece, meal);
            let board = self.reef.board();
            let is_soft = |&cell: &Cell| !matches!(board.species_at(cell), Some(OYSTER | SEA_HARE));
            let cradle = self.dice.pick_among(board.lattice.neighbours(meal).filter(is_soft));
            let cradle = cradle.expect("the cell that it came from is empty");
            self.reef.kill(cradle, Cause::Displaced);
            return self.breed(cradle);
        }
        if let Some(cell) = self.dice.pick_among(self.reef.board().beside(self.piece.cell, None)) {
            self.reef.step(&mut self.piece, cell);
        }
        self.reef.clocks(self.piece).hunger += 1;
        if self.reef.clocks(self.piece).hunger >= starve {
            self.reef.kill(self.piece.cell, Cause::Starved);
        }
    }

    fn breed(&mut self, cell: Cell) {
        let child = self.reef.breed(self.piece, cell);
        self.start_waiting(child);
    }

    fn start_waiting(&mut self, piece: Piece) {
        self.reef.clocks(piece).due = after_a_wait(self.reef.0, &mut self.dice);
    }
}
