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
    assert!(exercise.read_answer(&exercise.write_answer(&answer)).is_ok_and(|again| again == answer));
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
    ];
    assert_marks("better-guess", &answers);
}

#[test]
fn the_best_weight_is_past_the_safe_one() {
    assert_marks(
        "best-weight",
        &[("1.05", "bronze"), ("1.1", "silver"), ("1.15", "gold"), ("2", "where 5% is allowed")],
    );
}

#[test]
fn greedy_search_is_fooled_by_a_snake() {
    let answers = [
        (SNAKE, "gold"),
        (&SNAKE.replacen('.', "#", 1).replace("#.\n.", "#.\n#"), "walled off"),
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
fn three_landmarks_by_hand_can_beat_three_placed_automatically() {
    let answers = [
        ("3", "silver"),
        ("(39, 27), (42, 0), (0, 0)", "gold"),
        ("4", "it has 4 landmarks, where 3 are allowed"),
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
        "\u{feff}# Mine\r\n\r\nFormula = hypot(dx, dy)\r\n",
        "formula: “hypot(dx, dy)”",
        "\nh = hypot(dx,\n  dy);\n",
    ] {
        assert_eq!(marked(&exercise, text), "silver", "{text}");
    }
    for (text, cause) in [
        ("\n", "it gives no formula"),
        ("formula = 'dx'\nweight = 0.5", "`weight`: this exercise does not let it be changed"),
        ("dx + dz", "`formula`: `dz` is unknown"),
        (&" ".repeat(1 << 20), "at most 256 KiB"),
    ] {
        assert!(marked(&exercise, text).contains(cause), "{cause}");
    }
}

#[test]
fn a_teachers_exercise_is_read_as_it_was_saved_and_a_bad_one_gets_its_cause() {
    for text in [MINE, &format!("\u{feff}{}", MINE.replace("tiers", "Tiers").replace('\n', "\r\n"))] {
        let exercise = Arc::new(text.parse().unwrap());
        assert_eq!(marked(&exercise, "formula = 'dx / 2'\nweight = 2"), "gold");
        assert_eq!(marked(&exercise, "weight = 1"), "silver");
    }
    for (right, wrong, cause) in [
        ("9, 6, 4", "9, 4, 6", "must rise or fall"),
        ("\"weight\"", "\"wieght\"", "did you mean `weight`?"),
        ("consistent", "constant", "unknown field `constant`"),
        ("[rules]", "[search]\nneighbours = 5\n[rules]", "`neighbours`: unknown number"),
        ("[rules]", "[rules", "line 6: "),
        ("S..G", "S.#G", "map 1: it has no query with a path"),
        ("[[map]]", "[[map]]\nkind = 'maze'\nsize = '4096x4096'\n[[map]]", "at most 65536 cells"),
        ("[[map]]", "[[map]]\nqueries = 1000000000", "at most 200 queries"),
    ] {
        let message = MINE.replace(right, wrong).parse::<Exercise>().err().unwrap();
        assert!(message.contains(cause), "{message}");
    }
}
