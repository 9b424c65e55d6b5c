//! What a viewer's line has become, in a few words.

use ecosphere_sim::Simulation;
use ecosphere_sim::model::{Allele, Gene, GeneRule, Id, Species};

/// Such as `generation 4, 12% faster`. Empty for a founder with no genes.
pub(super) fn describe(id: Id, species: Species, generation: u32, simulation: &Simulation) -> String {
    let descent = (generation > 1).then(|| format!("generation {generation}"));
    let parts: Vec<String> = descent.into_iter().chain(most_changed(id, species, simulation)).collect();
    parts.join(", ")
}

/// The gene that has come farthest through its range from the species' setting. A coat counts only if it is the
/// only one.
fn most_changed(id: Id, species: Species, simulation: &Simulation) -> Option<String> {
    let mut rules = simulation.scenario().genes().iter().filter(|rule| rule.species == species).peekable();
    let genome = rules.peek().and_then(|_| simulation.genome_of(id))?;
    let change = |&(rule, allele): &(&GeneRule, Allele)| {
        (rule.gene != Gene::Coat, ((rule.share(allele) - rule.share(rule.start)).abs() * 1e6) as u32)
    };
    let (rule, allele) = rules.filter_map(|rule| Some((rule, genome.get(rule.gene)?))).max_by_key(change)?;
    Some(in_words(rule, allele))
}

fn in_words(rule: &GeneRule, allele: Allele) -> String {
    let percent = (100.0 * (allele.value() / rule.start.value() - 1.0)).abs();
    let either = |more, less| if allele >= rule.start { more } else { less };
    match rule.gene {
        Gene::RunSpeed if percent.is_finite() => format!("{percent:.0}% {}", either("faster", "slower")),
        Gene::RunSpeed => format!("speed {:.2}", allele.value()),
        Gene::Sight => format!("sees {:.1} cells", allele.value()),
        Gene::Stamina => format!("{percent:.0}% {} stamina", either("more", "less")),
        Gene::SearchWeight => format!("A* weight {:.1}", allele.value()),
        Gene::SearchDepth => format!("plans {:.0} cells", allele.value()),
        Gene::Coat => format!("{} coat", either("warmer", "cooler")),
    }
}
