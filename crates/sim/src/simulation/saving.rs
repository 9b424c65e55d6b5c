//! A simulation to and from a save.

use std::io;
use std::path::Path;
use std::sync::Arc;

use ecosphere_base::files;
use ecosphere_search::grid::{Ground, Terrain};

use super::{Flood, Past, Restocks, Simulation};
use crate::model::{Clock, Helm, Id, Ledger, Pet, Saved};
use crate::save_file::{self, SaveError, Unfit, record};
use crate::scenario::Draft;

/// Bytes. Several times the largest world.
const SIZE_LIMIT: u64 = 4 << 30;

impl Simulation {
    /// Writes the state to a file, replacing it in one step.
    pub fn save(&mut self, path: impl AsRef<Path>) -> io::Result<()> {
        files::write_atomically(path.as_ref(), &self.save_to_bytes())
    }

    /// Opens a save. The run goes on exactly as if it had never stopped.
    pub fn resume(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        Self::from_bytes(&files::read_bytes(path.as_ref(), SIZE_LIMIT)?)
    }
}

#[doc(hidden)]
impl Simulation {
    pub fn save_to_bytes(&mut self) -> Vec<u8> {
        let ground =
            |map: &Arc<Terrain>| map.size().cells().filter_map(|cell| map.ground(cell).to_record()).collect();
        let run = record::Run {
            scenario: self.scenario.to_toml(),
            tick: self.tick(),
            ledger: self.ledger().to_record(),
            restocks: self.restocks.count,
            last_restock: self.restocks.last.clone(),
            ground: self.terrain().map(ground),
            name: self.past.name.clone(),
            counts: self.past.counts.clone(),
            void: self.void.clone(),
        };
        let play = record::Play {
            helm: self.helm().to_record(),
            fed_at: self.fed_at,
            flooded: self.flood.cells.to_record(),
            ebbs_at: self.flood.ebbs_at,
            pets: self.pets.to_record(),
        };
        let genes = record::Genes {
            heirs: self.heritages().iter().map(|(id, heritage)| (id.0, heritage.to_record())).collect(),
            past: self.past.genes.iter().map(|(tick, pools)| (*tick, pools.to_record())).collect(),
        };
        save_file::write(record::Save {
            run,
            state: self.scenario.rules().save(&mut self.world),
            play,
            genes,
        })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        Self::from_record(save_file::read(bytes)?).map_err(|Unfit| SaveError::Corrupted)
    }

    fn from_record(record::Save { run, state, play, genes }: record::Save) -> Result<Self, Unfit> {
        let record::Run {
            scenario,
            tick,
            ledger,
            restocks: count,
            last_restock: last,
            ground,
            name,
            counts,
            void,
        } = run;
        let pools = genes.past.into_iter().map(|(tick, pools)| (tick, Saved::from_record(pools)));
        let past = Past { name, counts, genes: pools.collect() };
        let (ledger, restocks) = (Ledger::from_record(ledger), Restocks { count, last });
        let ground = ground.map(Vec::<Ground>::from_record);
        let scenario =
            Draft::self_contained(&scenario).and_then(|draft| draft.validate()).map_err(|_| Unfit)?;
        let size = scenario.size();
        Unfit::unless(ground.as_ref().is_none_or(|ground| ground.len() == size.area()))?;
        Unfit::unless(ledger.tallies().len() == scenario.kinds().len() && tick < u64::MAX / 2)?;
        Unfit::unless(ledger.tallies().iter().all(|tally| tally.lived < u64::MAX / 2))?;
        Unfit::unless(past.fits(&scenario, tick))?;
        let terrain = ground.map(|ground| Arc::new(Terrain::from_fn(size, |cell| ground[size.index(cell)])));

        let mut simulation = Self { restocks, past, void, ..Self::empty(&scenario, terrain) };
        simulation.world.resource_mut::<Clock>().tick = tick;
        simulation.resume_play(play)?;
        scenario.rules().load(&mut simulation.world, state)?;
        let heirs = genes.heirs.into_iter().map(|(id, heritage)| (Id(id), Saved::from_record(heritage)));
        scenario.rules().endow(&mut simulation.world, &heirs.collect());
        let mut counts = vec![0; scenario.kinds().len()];
        for creature in scenario.rules().creatures(&mut simulation.world) {
            *counts
                .get_mut(creature.species.index())
                .filter(|_| creature.id < ledger.next_id())
                .ok_or(Unfit)? += 1;
        }
        simulation.world.insert_resource(ledger);
        Unfit::unless(simulation.counts().eq(counts))?;
        Ok(simulation)
    }

    fn resume_play(
        &mut self,
        record::Play { helm, fed_at, flooded, ebbs_at, pets }: record::Play,
    ) -> Result<(), Unfit> {
        self.world.insert_resource(Helm::from_record(helm));
        self.flood = Flood { cells: Saved::from_record(flooded), ebbs_at };
        self.generated = self.generated.as_ref().map(|terrain| self.flood.drained(terrain));
        (self.fed_at, self.pets) = (fed_at, Vec::<Pet>::from_record(pets));
        let steered = self.helm().trip.iter().map(|trip| trip.animal.1);
        let mut species = self.pets.iter().map(|pet| pet.species).chain(steered);
        Unfit::unless(species.all(|each| each.index() < self.scenario.kinds().len()))
    }
}
