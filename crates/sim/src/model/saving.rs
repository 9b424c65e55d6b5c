//! The types that all worlds share, to and from a save's records.

use ecosphere_search::grid::{Cell, Direction, Ground};
use ecosphere_search::search::NoPath;

use super::{Cause, Chase, Course, Heading, Helm, Id, Ledger, Species, Tally, Trip, Work};
use crate::save_file::record;

/// A live type that has a record.
pub(crate) trait Saved: Sized {
    type Record;

    fn to_record(&self) -> Self::Record;
    fn from_record(record: Self::Record) -> Self;
}

/// For an enum whose record has the same name and variants. One that is `non_exhaustive` ends in `; ..`.
macro_rules! same_variants {
    ($name:ident: $($variant:ident),+ $(; $rest:tt)?) => {
        impl Saved for $name {
            type Record = record::$name;

            fn to_record(&self) -> record::$name {
                match (self,) {
                    $((Self::$variant,) => record::$name::$variant,)+
                    $(($rest) => unreachable!("the save format has no {self:?}"),)?
                }
            }

            fn from_record(record: record::$name) -> Self {
                match record {
                    $(record::$name::$variant => Self::$variant,)+
                }
            }
        }
    };
}
pub(crate) use same_variants;

same_variants!(Cause: Eaten, Starved, OldAge, Crowded, Isolated, Overgrown, Displaced, Cleared, Thirst);
same_variants!(Ground: Open, Water, Rock, Marsh, Thicket; ..);
same_variants!(Direction: East, South, West, North, SouthEast, SouthWest, NorthWest, NorthEast);
same_variants!(NoPath: OffMap, StartBlocked, GoalBlocked, WalledOff, DepthLimit, Budget, Unsupported; ..);

impl<T: Saved> Saved for Option<T> {
    type Record = Option<T::Record>;

    fn to_record(&self) -> Self::Record {
        self.as_ref().map(T::to_record)
    }

    fn from_record(record: Self::Record) -> Self {
        record.map(T::from_record)
    }
}

impl<T: Saved> Saved for Vec<T> {
    type Record = Vec<T::Record>;

    fn to_record(&self) -> Self::Record {
        self.iter().map(T::to_record).collect()
    }

    fn from_record(record: Self::Record) -> Self {
        record.into_iter().map(T::from_record).collect()
    }
}

impl Saved for Cell {
    type Record = record::Cell;

    fn to_record(&self) -> record::Cell {
        (self.x, self.y)
    }

    fn from_record((x, y): record::Cell) -> Self {
        Self::new(x, y)
    }
}

impl Saved for (Id, Species) {
    type Record = (record::Id, record::Species);

    fn to_record(&self) -> Self::Record {
        let (Id(id), Species(species)) = *self;
        (id, species)
    }

    fn from_record((id, species): Self::Record) -> Self {
        (Id(id), Species(species))
    }
}

impl Saved for Work {
    type Record = record::Work;

    fn to_record(&self) -> record::Work {
        record::Work { searches: self.searches, expanded: self.expanded, failed: self.failed }
    }

    fn from_record(record::Work { searches, expanded, failed }: record::Work) -> Self {
        Self { searches, expanded, failed }
    }
}

impl Saved for Chase {
    type Record = record::Chase;

    fn to_record(&self) -> record::Chase {
        let Self { start, hunter, prey, distance, work, course } = *self;
        record::Chase {
            start,
            hunter: hunter.to_record(),
            prey: prey.to_record(),
            distance,
            work: work.to_record(),
            course: course.to_record(),
        }
    }

    fn from_record(record::Chase { start, hunter, prey, distance, work, course }: record::Chase) -> Self {
        let [hunter, prey] = [hunter, prey].map(Saved::from_record);
        Self {
            start,
            hunter,
            prey,
            distance,
            work: Work::from_record(work),
            course: Course::from_record(course),
        }
    }
}

impl Saved for Course {
    type Record = record::Course;

    fn to_record(&self) -> record::Course {
        let Self { shift, marsh, thicket, slowed, thinking, hesitating, planned, cheapest } = *self;
        record::Course { shift, marsh, thicket, slowed, thinking, hesitating, planned, cheapest }
    }

    fn from_record(record: record::Course) -> Self {
        let record::Course { shift, marsh, thicket, slowed, thinking, hesitating, planned, cheapest } =
            record;
        Self { shift, marsh, thicket, slowed, thinking, hesitating, planned, cheapest }
    }
}

impl Saved for Tally {
    type Record = record::Tally;

    fn to_record(&self) -> record::Tally {
        let Self { alive, lived, deaths, last_death, meals, work, extinct_at, ever_lived } = self.clone();
        let last_death = last_death.to_record();
        let work = work.to_record();
        record::Tally { alive, lived, deaths, last_death, meals, work, extinct_at, ever_lived }
    }

    fn from_record(record: record::Tally) -> Self {
        let record::Tally { alive, lived, deaths, last_death, meals, work, extinct_at, ever_lived } = record;
        let last_death = Saved::from_record(last_death);
        let work = Work::from_record(work);
        Self { alive, lived, deaths, last_death, meals, work, extinct_at, ever_lived }
    }
}

impl Saved for Ledger {
    type Record = record::Ledger;

    fn to_record(&self) -> record::Ledger {
        record::Ledger { last_id: self.last_id.0, tallies: self.tallies.to_record() }
    }

    fn from_record(record::Ledger { last_id, tallies }: record::Ledger) -> Self {
        Self { last_id: Id(last_id), tallies: Vec::from_record(tallies), ..Self::new(0) }
    }
}

impl From<Helm> for record::Helm {
    fn from(helm: Helm) -> Self {
        let trip = |Trip { animal, trail, cost }| record::Trip { animal: animal.to_record(), trail, cost };
        let heading = match helm.heading {
            Heading::Stand => record::Heading::Stand,
            Heading::Along(direction) => record::Heading::Along(direction.to_record()),
            Heading::Towards(cell) => record::Heading::Towards(cell.to_record()),
        };
        Self { trip: helm.trip.map(trip), heading }
    }
}

impl From<record::Helm> for Helm {
    fn from(saved: record::Helm) -> Self {
        let trip =
            |record::Trip { animal, trail, cost }| Trip { animal: Saved::from_record(animal), trail, cost };
        let heading = match saved.heading {
            record::Heading::Stand => Heading::Stand,
            record::Heading::Along(direction) => Heading::Along(Direction::from_record(direction)),
            record::Heading::Towards(cell) => Heading::Towards(Cell::from_record(cell)),
        };
        Self { trip: saved.trip.map(trip), heading, review: None }
    }
}
