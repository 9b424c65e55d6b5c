use super::*;

const SNAKE: &str = "
....................
S##################.
......#...#...#....G
......#.#.#.#.#.....
......#.#.#.#.#.....
......#.#.#.#.#.....
......#.#.#.#.#.....
......#.#.#.#.#.....
......#.#.#.#.#.....
......#.#.#.#.#.....
......#.#.#.#.#.....
......#.#.#.#.#.....
........#...#.......";

const MINE: &str = r#"
title = "Mine"
task = "Do it."
answer = ["formula", "weight"]
tiers = [9, 6, 4]
[rules]
consistent = true
[[map]]
rows = """
#######
#.S..G#
#######"""
"#;

/// The tier, or what is wrong.
fn marked(exercise: &Arc<Exercise>, text: &str) -> String {
    let answer = match exercise.read_answer(text) {
        Ok(answer) => answer,
        Err(error) => return error,
    };
    let again = exercise.read_kept_answer(&exercise.write_answer(&answer)).unwrap();
    assert!(again == answer, "{text} does not read back the same");
    match Marker::new(exercise.clone(), answer).finish() {
        Verdict::Scored { tier, score } => {
            tier.map_or(format!("short with {score}"), |tier| tier.to_string())
        }
        Verdict::Broken(fault) => fault.message,
    }
}

#[track_caller]
fn assert_marks(name: &str, answers: &[(&str, &str)]) {
    let exercise = Exercise::built_in(name).unwrap();
    assert_eq!(Marker::new(exercise.clone(), exercise.blank_answer()).finish().tier(), None);
    for (answer, expected) in answers {
        let verdict = marked(&exercise, answer);
        assert!(verdict.contains(expected), "{answer}: {verdict}");
    }
}

#[test]
fn a_better_guess_is_octile() {
    let answers = [
        ("max(dx, dy)", "bronze"),
        ("hypot(dx, dy)", "silver"),
        ("max(dx, dy) + 0.41 * min(dx, dy)", "gold"),
        ("dx + dy", "not admissible: with the goal at"),
        ("max(dx, dy) + math.log(1 + min(dx, dy))", "not admissible"),
        ("return round(math.hypot(dx, dy), 1) * 0.9", "bronze"),
        ("octile + sqrt(0 - (dx == 7))", "it has no value for dx = 7"),
        ("octile + 0 / (dx - 33)", "it has no value for dx = 33"),
    ];
    assert_marks("better-guess", &answers);
}

#[test]
fn the_best_weight_is_past_the_safe_one() {
    assert_marks(
        "best-weight",
        &[
            ("1.05", "bronze"),
            ("1.1", "silver"),
            ("1.15", "gold"),
            ("w = 1,15", "gold"),
            ("2", "where 5% is allowed"),
        ],
    );
}

#[test]
fn greedy_search_is_fooled_by_a_snake() {
    let answers = [
        (SNAKE, "gold"),
        (&SNAKE.replacen('.', "#", 1).replace("#.\n.", "#.\n#"), "no path: every way to the goal slips"),
        (&SNAKE.replace("\n.....", "\n...##"), "where 80 are allowed"),
        (&SNAKE.replacen('.', "M", 1), "only floor and walls"),
        ("S.G", "it is 3×1, but must be 20×13"),
    ];
    assert_marks("fool-greedy", &answers);
}

#[test]
fn ties_are_broken_by_a_nudge() {
    let answers = [
        ("dx + dy", "bronze"),
        ("1.01 * (dx + dy)", "silver"),
        ("dx + dy + 0.01 * hypot(dx, dy)", "gold"),
        ("dx + dy + 0.00001*hypot(dx,dy)", "gold"),
        ("dx + dy + 1e-9 * hypot(dx, dy)", "gold"),
        ("1.2 * (dx + dy)", "costs 49.00, and the cheapest 47.00"),
    ];
    assert_marks("break-the-ties", &answers);
}

#[test]
fn cheap_ground_needs_octile_scaled_down() {
    let answers = [
        ("0.5 * (max(dx, dy) + 0.41 * min(dx, dy))", "gold"),
        ("max(dx, dy)", "not admissible"),
        ("0.5 * dx * (dy > 3)", "not consistent"),
    ];
    assert_marks("cheap-ground", &answers);
}

#[test]
fn three_landmarks_must_be_placed_by_hand() {
    let answers = [
        ("3", "it gives only a count of landmarks"),
        ("(39, 27), (42, 0), (0, 0)", "gold"),
        ("39,27 42,0 0,0 0,1", "it has 4 landmarks, where 3 are allowed"),
        ("2,2", "the landmark at 2,2 is in a wall"),
    ];
    assert_marks("three-landmarks", &answers);
}

#[test]
fn an_admissible_formula_can_be_wrong() {
    let answers = [
        ("(dx + dy) * (dy < 4) * (dx > 15) * (dx < 21)", "gold"),
        ("dx", "short with 1"),
        ("2 * dx", "not admissible"),
    ];
    assert_marks("admissible-but-wrong", &answers);
}

#[test]
fn an_answer_as_students_save_it_reads_like_a_clean_one() {
    let exercise = Exercise::built_in("1").unwrap();
    for text in [
        "formula = 'hypot(dx, dy)'",
        "# Mine\n\nFormula = hypot(dx, dy)\n",
        "name = 'Ada'\nformula = 'hypot(dx, dy)'\ncomment = 'It was fun'",
        "Name: Ada Lee\nHomework 3\n\nMy answer: `hypot(dx, dy)`\nIt never overestimates, as it's straight.",
        "My heuristic is hypot(dx, dy).",
        "heuristic = \"euclidean\"",
        "Here it is:\n```python\ndef h(dx, dy):\n    weight = 1\n    return weight * hypot(dx, dy)\n```\nThanks!",
        "formula = def h(dx, dy):\n    return hypot(dx, dy)",
        "formula: “hypot(dx, dy)”",
        "\nh = hypot(dx,\n  dy);\n",
    ] {
        assert_eq!(marked(&exercise, text), "silver", "{text}");
    }
    for (text, cause) in [
        ("\n", "it gives no formula"),
        ("formula = 'dx'\nweight = 0.5", "`weight`: this exercise does not let it be changed"),
        ("formula = 'dx'\nwieght = 0.5", "did you mean `weight`?"),
        ("formula = 'dx'\nformat = 3", "a newer release"),
        ("I could not do it", "`I` is unknown"),
        ("dx + dz", "`formula`: `dz` is unknown"),
        (&" ".repeat(1 << 20), "at most 256 KiB"),
    ] {
        assert!(marked(&exercise, text).contains(cause), "{cause}");
    }
}

#[test]
fn a_teachers_exercise_is_read_as_it_was_saved_and_a_bad_one_gets_its_cause() {
    for text in [MINE, &MINE.replace("tiers", "Tiers")] {
        let exercise = Arc::new(text.parse().unwrap());
        assert_eq!(marked(&exercise, "formula = 'dx / 2'\nweight = 2"), "gold");
        assert_eq!(marked(&exercise, "weight = 1"), "silver");
    }
    for (right, wrong, cause) in [
        ("9, 6, 4", "9, 4, 6", "must rise or fall"),
        ("\"weight\"", "\"wieght\"", "did you mean `weight`?"),
        ("consistent", "constant", "`rules`: unknown key `constant`"),
        ("[rules]", "[search]\nneighbours = 5\n[rules]", "`neighbours`: unknown number"),
        ("9, 6, 4", "2,100, 6, 4", "`tiers`: it needs three numbers"),
        ("true", "'maybe'", "`consistent`: it must be true or false"),
        ("[rules]", "[rules]\nmost_excess = 'a bit'", "`most_excess`: it must be a number"),
        ("[rules]", "[rules]\nmost_walls = -1", "`most_walls`: it must be a whole number"),
        ("[rules]", "points = [3, 2, 1]\n[rules]", "`points` are what"),
        ("title = \"Mine\"", "", "an exercise needs `title`"),
        ("\"Mine\"", "“Mine”", "quotes must be straight"),
        ("[rules]", "[rules", "line 6: "),
        ("S..G", "S.#G", "map 1: it has no query with a path"),
        ("[[map]]", "[[map]]\nkind = 'maze'\nsize = '4096x4096'\n[[map]]", "at most 65536 cells"),
        ("[[map]]", "[[map]]\nqueries = 1000000000", "at most 200 queries"),
    ] {
        let message = MINE.replace(right, wrong).parse::<Exercise>().err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_value_in_quotes_or_in_another_spelling_means_the_same() {
    for most_excess in ["2.5", "'2.5'", "'2,5'", "'2.5 %'"] {
        let text = format!(
            "title = 3\ntask = 'Do it.'\nanswer = 'formula, Weight'\ntiers = ['9', 6.0, 4]\n\
             points = {{ bronze = 6, silver = 8, gold = '10' }}\n\
             rules = {{ most_excess = {most_excess}, admissible = 'Yes', most_walls = '7' }}\n\
             [map]\nkind = 'rooms'\nsize = [20, 12]\nseed = '2'\nqueries = 3.0"
        );
        let exercise: Exercise = text.parse().unwrap();
        assert_eq!(exercise.rules.most_excess, Some(2.5));
        assert_eq!(exercise.rules.most_walls, Some(7));
        assert!(exercise.rules.admissible);
        assert_eq!(exercise.parts, [Part::Formula, Part::Weight]);
        assert_eq!(exercise.tiers, [9.0, 6.0, 4.0]);
        assert_eq!(exercise.points(Some(Tier::Gold)), 10.0);
        assert_eq!(exercise.cases(), 3);
    }
}

#[test]
fn a_count_of_landmarks_is_an_answer_where_the_exercise_starts_from_one() {
    let text = MINE.replace(r#"["formula", "weight"]"#, "'landmarks'");
    assert!(marked(&Arc::new(text.parse().unwrap()), "2").contains("only a count"));
    let text = text.replace("[rules]", "[search]\nlandmarks = 1\n[rules]");
    assert_eq!(marked(&Arc::new(text.parse().unwrap()), "2"), "gold");
}

#[test]
fn an_answer_that_the_first_release_saved_keeps_its_meaning() {
    let exercise = Exercise::built_in("better-guess").unwrap();
    let formula_of =
        |answer: Result<Answer, String>| answer.unwrap().recipe.formula.unwrap().text().to_owned();
    let old = "formula = \"log(dx+1)\"\n";
    assert_eq!(formula_of(exercise.read_kept_answer(old)), "log10(dx + 1)");
    assert_eq!(formula_of(exercise.read_answer_file("ada/answer.toml", old)), "log10(dx + 1)");
    assert_eq!(formula_of(exercise.read_answer_file("ada.toml", old)), "log(dx+1)");
    assert_eq!(formula_of(exercise.read_answer_file("answer.toml", "formula='log(dx+1)'")), "log(dx+1)");

    let new = exercise.write_answer(&exercise.read_answer("log(dx+1)").unwrap());
    assert_eq!(formula_of(exercise.read_kept_answer(&new)), "log(dx+1)");
    assert_eq!(formula_of(exercise.read_answer_file("answer.toml", &new)), "log(dx+1)");
}

#[test]
fn a_better_score_is_lower_or_higher_as_the_tiers_run() {
    let fewer_nodes = Exercise::built_in("better-guess").unwrap();
    assert!(fewer_nodes.merit(2000.0) > fewer_nodes.merit(2001.0));
    let longer_path = Exercise::built_in("fool-greedy").unwrap();
    assert!(longer_path.merit(3.5) > longer_path.merit(3.0));
}

#[test]
fn an_exercise_that_names_no_heuristic_has_plain_octile() {
    let text = MINE.replace(r#"["formula", "weight"]"#, "'weight'");
    let exercise: Exercise = text.parse().unwrap();
    assert_eq!(exercise.recipe.options.heuristic, crate::search::Heuristic::Octile);
}

#[test]
fn words_round_an_answer_are_passed_over_and_can_be_quoted() {
    let exercise = Exercise::built_in("better-guess").unwrap();
    let clean = exercise.read_answer("max(dx,dy)").unwrap();
    for (text, passed_over) in [
        (
            "max(dx,dy)\nIt is safe because a step\ncosts at least 1.",
            &["It is safe because a step", "costs at least 1."][..],
        ),
        ("max(dx,dy)\nA* expands fewer nodes.", &["A* expands fewer nodes."]),
        ("max(dx,dy)\nIt is admissible, unlike dx + dy.", &["It is admissible, unlike dx + dy."]),
        ("Exercise 1\nAnswer: max(dx,dy)\nWhy: it is small", &["Exercise 1", "Why: it is small"]),
        ("Ada\n20231234\n12/10/2026\nmax(dx,dy)", &["Ada", "20231234", "12/10/2026"]),
        ("Chebyshev distance\nmax(dx,dy)", &["Chebyshev distance"]),
        ("Name: Ada\nmax(dx,dy)\nNote: times 2", &["Note: times 2"]),
        ("formula = 'max(dx,dy)'\nscale = 2", &["scale = 2"]),
        ("1. max(dx,dy)", &[]),
        ("* max(dx,dy)", &[]),
        ("- max(dx,dy)", &[]),
    ] {
        assert!(exercise.read_answer(text).as_ref() == Ok(&clean), "{text}");
        assert_eq!(exercise.passed_over(text), passed_over);
    }
    assert_eq!(marked(&exercise, "- 0.59 * min(dx, dy) + dx + dy\nIt is mine."), "gold");
}

#[test]
fn words_that_could_change_an_answer_are_never_passed_over() {
    let exercise = Exercise::built_in("better-guess").unwrap();
    for words in [
        "Multiplied by 1.5",
        "Then multiply by 2",
        "Divided by two to be admissible",
        "Halved",
        "Use 1.5 of it",
    ] {
        for text in [format!("dx + dy\n{words}"), format!("```\ndx + dy\n```\n{words}")] {
            assert!(
                marked(&exercise, &text).contains(&format!("`{words}` could change the answer")),
                "{text}"
            );
        }
    }
    for text in [
        "dx\nPlus 5 * dy",
        "dx\nOr else dy",
        "dx + dy\nIt overestimates, so use max(dx, dy)",
        "Answer: Octile distance\nIt beats\ndx",
        "dx\n2",
        "Half of: dx + dy",
        "dx +\nSome more\ndy",
    ] {
        assert!(exercise.read_answer(text).is_err(), "{text}");
    }
}

#[test]
fn a_comma_that_could_mark_thousands_is_named() {
    assert_marks("best-weight", &[("1,125", "the comma in `1,125`"), ("Ada\n20231234\n1.15", "gold")]);
}

#[test]
fn the_corners_and_the_dots_need_a_tree_of_true_distances_for_gold() {
    let both =
        [("true_nearest + true_tree", "gold"), ("true_farthest + true_tree", "not admissible: with goal")];
    assert_marks(
        "four-corners",
        &[&both[..], &[("farthest", "bronze"), ("nearest + tree", "silver")]].concat(),
    );
    assert_marks(
        "every-dot",
        &[&both[..], &[("max(left, farthest)", "bronze"), ("nearest + tree", "silver")]].concat(),
    );
}
