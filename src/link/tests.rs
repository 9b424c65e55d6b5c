use std::sync::Arc;

use ecosphere_search::grid::{Cell, MapFiles, Surface, Surfaces};
use ecosphere_search::lab::Recipe;
use ecosphere_search::search::{Algorithm, Neighbours, Options, Ties};
use ecosphere_sim::scenario::BUILT_IN;
use ecosphere_sim::testing::changed;

use super::*;

fn to_world(name: &str, scenario: &Scenario) -> String {
    Link::World { name: name.into(), scenario: scenario.clone() }.to_string()
}

fn world_of(address: &str) -> String {
    match address.parse() {
        Ok(Link::World { scenario, .. }) => scenario.to_toml(),
        other => panic!("{address}: {:?}", other.err()),
    }
}

fn is_refused_if_cut_anywhere(link: &str) -> bool {
    (0..link.len()).all(|end| link[..end].parse::<Link>().is_err())
}

fn question() -> Question {
    let mut options = Options::default();
    options.algorithm = Algorithm::Greedy;
    options.weight = 1.25;
    options.neighbours = Neighbours::Four;
    options.ties = Ties::HighestG;
    options.depth_limit = Some(7.1);
    options.max_expansions = Some(9);
    Question {
        terrain: Arc::new(Terrain::from_rows("..@.\n.W..").unwrap()),
        ends: [Cell::new(0, 0), Cell::new(3, 1)],
        more_goals: Vec::new(),
        panes: vec![
            Recipe { options, formula: "max(dx, dy) + 1 % 2".parse().ok(), ..Recipe::default() },
            Recipe::default(),
        ],
    }
}

#[test]
fn a_link_to_a_world_names_only_what_differs() {
    for name in BUILT_IN.iter().map(|each| each.name) {
        let scenario = changed(&Scenario::load(name).unwrap(), "seed=70").unwrap();
        assert_eq!(to_world(name, &scenario), format!("seed=70&scenario={name}"));
    }
}

#[test]
fn a_link_gives_back_its_world_exactly() {
    let savanna = Scenario::load("savanna").unwrap();
    let map = "world.drawing=.W@. species.grass.initial=1";
    for changes in
        ["species.cow.eats=[\"grass\",\"tiger\"] species.cow.colour=#123456 species.cow.sight=0.1", map]
    {
        let scenario = changed(&savanna, changes).unwrap();
        let link = to_world("savanna", &scenario);
        assert!(link.ends_with("&scenario=savanna"), "{link}");
        assert!(is_refused_if_cut_anywhere(&link), "{link}");
        assert_eq!(world_of(&to_world("savanna", &scenario)), scenario.to_toml());
    }
    for name in ["savanna", "mine.toml"] {
        let duel = Scenario::load("heuristic-duel").unwrap();
        assert_eq!(world_of(&to_world(name, &duel)), duel.to_toml());
    }
}

#[test]
fn a_link_as_people_type_it_reads_like_a_clean_one() {
    for address in ["https://example.org/game/?utm=1#Scenario=MAZE&&SEED=%207&\r\n", "#scenario=maze&seed=7"]
    {
        assert_eq!(world_of(address), world_of("scenario=maze&seed=7"));
    }
}

#[test]
fn a_link_gives_back_its_question_and_is_refused_if_cut_anywhere() {
    let link = Link::Lab(question()).to_string();
    assert!(link.starts_with("from=0,0&to=3,1&pane1.algorithm=greedy&"), "{link}");
    assert!(matches!(link.parse(), Ok(Link::Lab(read)) if read == question()));
    assert!(is_refused_if_cut_anywhere(&link));
    assert!(matches!(Link::Lesson(2).to_string().parse(), Ok(Link::Lesson(2))));
}

#[test]
fn a_formula_in_a_link_of_the_first_release_keeps_its_meaning() {
    let estimate = |link: &str| match link.parse() {
        Ok(Link::Lab(question)) => question.panes[0].formula.as_ref().unwrap().estimate(99, 0),
        other => panic!("{link}: {:?}", other.err()),
    };
    let old = format!("from=0,0&to=3,0&pane1.formula=log(dx%2B1)&lab={}", pack("...."));
    assert_eq!(estimate(&old), 2.0);
    assert_eq!(estimate(&old.parse::<Link>().unwrap().to_string()), 2.0);
    assert!((estimate(&format!("format=2&{old}")) - 100f64.ln()).abs() < 1e-9);
}

#[test]
fn a_map_with_prices_in_a_link_of_the_first_release_opens() {
    let terrain = lab::unpack_map(&pack("legend numbers=cost\n1,2.5,#\nW,M,F\n")).unwrap();
    assert_eq!(terrain.to_rows(), "..@\nWMF\n");
    assert_eq!(terrain.surface(Cell::new(1, 0)), Surface::costing(2.5));
}

#[test]
fn a_link_carries_prices_landmarks_reopening_and_a_walker() {
    let mut question = question();
    Arc::make_mut(&mut question.terrain).pave(Cell::new(1, 0), Surface::costing(0.25));
    question.panes = vec![Recipe::default(); 3];
    for (pane, key, value) in [(0, "landmarks", "0,1 3,0"), (1, "reopen", "true"), (2, "explore", "adaptive")]
    {
        question.panes[pane].set(key, value).unwrap();
    }
    assert!(
        matches!(Link::Lab(question.clone()).to_string().parse(), Ok(Link::Lab(read)) if read == question)
    );
}

#[test]
fn a_link_names_a_built_in_exercise_and_holds_the_whole_of_a_teachers() {
    let built_in: Link = "Exercise=2".parse().unwrap();
    assert_eq!(built_in.to_string(), "exercise=best-weight");
    let text = Exercise::all()[1].text.replace("The best", "My");
    let link = Link::Exercise(Arc::new(text.parse().unwrap())).to_string();
    assert!(matches!(link.parse(), Ok(Link::Exercise(read)) if read.text == text));
    assert!(is_refused_if_cut_anywhere(&link));
}

#[test]
fn a_bad_link_gets_its_cause() {
    let lab = |rest: &str| format!("lab={}&from=0,0&{rest}", pack("...."));
    for (link, cause) in [
        ("scenario=savana".into(), "did you mean `savanna`"),
        ("scenario=Cargo.toml".into(), "no built-in scenario"),
        ("scenario=maze&world.map=a.map".into(), "names a file"),
        (format!("toml={}", pack("[World]\nMap = 'a.map'")), "names a file"),
        ("seed=7".into(), "names no `scenario`"),
        ("scenario=maze&species.cow.initial=-1".into(), "`species.cow.initial`"),
        ("seed=1&Seed=2".into(), "`seed` is given twice"),
        ("lesson=0".into(), "must be from 1 to"),
        ("exercise=best-wieght".into(), "did you mean `best-weight`"),
        (lab("to=3,0&pane1.heuristic=landmarks&pane1.explore=adaptive"), "a walker in fog cannot"),
        ("toml=abc".into(), "cut off or damaged"),
        (format!("scenario=maze&map={}", pack(&".".repeat(LONGEST_UNPACKED + 1))), "cut off or damaged"),
        ("x".repeat(LONGEST + 1), "longer than the limit"),
        (lab(""), "`to` is missing"),
        (lab("to=4,0"), "off the map"),
        (lab("to=3,0&pane5.weight=1"), "`pane1.` to `pane4.`"),
        (lab("to=3,0&pane1.weight=NaN"), "from 0 to 1000"),
        (lab("to=3,0&pane1.wieght=2"), "did you mean `weight`"),
        (lab("to=3,0&pane2.engine=jps&pane2.neighbours=4"), "needs eight neighbours"),
    ] {
        let message = link.parse::<Link>().err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
}
