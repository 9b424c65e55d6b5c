use super::*;
use crate::grid::{Ground, Surfaces};

fn reading(text: &str, entries: &str) -> Result<Reading, MazeError> {
    let mut legend = Legend::default();
    for entry in entries.split_whitespace() {
        legend.add(entry).unwrap();
    }
    Reading::of(text, &legend)
}

fn with_legend(text: &str, entries: &str) -> Result<Maze, MazeError> {
    Ok(reading(text, entries)?.maze)
}

#[track_caller]
fn refusal(text: &str, entries: &str) -> String {
    reading(text, entries).expect_err(text).to_string()
}

/// As its standard rows, with its ends marked.
#[track_caller]
fn read(text: &str, entries: &str) -> String {
    let maze = with_legend(text, entries).expect(text);
    Maze::spell(&maze.terrain, maze.ends())
}

const CLEAN: &str = "@@@@@\n@S...\n@@.G@\n";

#[test]
fn a_maze_reads_the_same_however_a_course_writes_it() {
    for text in [
        "#####\n#S...\n##.G#",
        "#####\n#A   \n## B#\n",
        "#####\n#A\n## B#\n",
        "%%%%%\n%P oG\n%% .%\n",
        "\r\n#####  \r\n\r\n#s...\r\n##.e#\r\n\r\n",
        "# # # # #\n# S . . .\n# # . G #",
        "# # # # #\n# S\n# #   G #",
        "#  #  #  #  #\n#  S  .  .  .\n#  #  .  G  #",
        "#  #  #  #  #\n#  S\n#  #     G  #",
        "\t#####\n\t#S...\n\t##.G#",
        "# maze one\n# by Jo\n#####\n#S...\n##.G#",
        "Maze\n\n| # | # | # | # | # |\n|---|:-:|---|---|---|\n| # | S | . | . | . |\n| # | # |   | G | # |",
        ",,,,,,\n,#,#,#,#,#,\n,#,S,.,.,.,\n,#,#,.,G,#,\n,,,,,,",
        "    #####\n    #S...\n    ##.G#",
        "Maze 1\n\n#####\n#S...\n##.G#\nFind the way out.",
        "# A small maze\n#####\n#A\n## B#\n",
        "Map\n3x5\n#####\n#A\n## B#\n",
        "maze = \"\"\"\n#####\n#S...\n##.G#\n\"\"\"",
        "maze = [\n  \"#####\",  # it's the top\n  \"#S   \",\n  \"## G#\",\n]",
        "maze = [list('#####'), list('#S...'), list('##.G#')]",
        "\"#####\",\n\"#S...\",\n\"##.G#\"",
        "[#,#,#,#,#]\n[#,S,.,.,.]\n[#,#,.,G,#]",
        "My maze,,,,\n#,#,#,#,#\n#,S,.,.,.\n,,,,\n#,#,.,G,#",
        "A,B,C,D,E\n#,#,#,#,#\n#,S,,,\n#,#,,G,#",
        "#\t#\t#\t#\t#\n#\tS\t\t\t\n#\t#\t\tG\t#",
        "wall,wall,wall,wall,wall\nwall,start,,,\nwall,wall,,goal,wall",
        "#,#,#,#,#\n#,S,,,\n#,#,,G,#",
        "[['#', '#', '#', '#', '#'],\n ['#', 'S', '.', '.', '.'],\n ['#', '#', '.', 'G', '#']]",
    ] {
        assert_eq!(read(text, ""), CLEAN, "{text}");
    }
}

#[test]
fn a_row_of_spaces_is_floor_and_a_pacman_layout_has_a_goal_on_each_dot() {
    assert_eq!(read("A#B\n   \n", ""), "S@G\n...\n");
    let layout = reading("%P..G%", "").unwrap();
    assert_eq!(layout.maze.start, Some(Cell::new(1, 0)));
    assert_eq!(layout.maze.goal, Some(Cell::new(2, 0)));
    assert_eq!(layout.maze.more_goals, [Cell::new(3, 0)]);
}

#[test]
fn a_row_or_column_of_blanks_is_floor_unless_it_is_outside_the_walls() {
    for (text, expected) in [
        ("S,,#,,G\n,,#,,\n,,,,\n#,#,#,#,#", "S.@.G\n..@..\n.....\n@@@@@\n"),
        (",,\nS,#,G\n,,", "...\nS@G\n...\n"),
        ("S,,\n#,#,\nG,,", "S..\n@@.\nG..\n"),
        ("S;\n#;\nG;", "S.\n@.\nG.\n"),
        ("S\t\t\n#\t#\t\nG\t\t", "S..\n@@.\nG..\n"),
        ("S  \n## \nG  ", "S..\n@@.\nG..\n"),
        ("[['S', ' '], ['#', ' '], ['G', ' ']]", "S.\n@.\nG.\n"),
        ("#####  \n#S G#  \n#####  ", "@@@@@\n@S.G@\n@@@@@\n"),
        (",,,,,\n#,#,#,#,#,\n#,S,,G,#,\n#,#,#,#,#,\n,,,,,", "@@@@@\n@S.G@\n@@@@@\n"),
        ("S,.,\n#,.,\n,,\nG,.,", "S.\n@.\nG.\n"),
        (",,,\nS,,#,\n#,#,#,\nG,,#,\n,,,", "....\nS.@.\n@@@.\nG.@.\n....\n"),
        ("    \nS # \n### \nG # \n    ", "....\nS.@.\n@@@.\nG.@.\n....\n"),
        (",,\n#,#,\n,,", "...\n@@.\n...\n"),
        (",,,,\n,#,#,#,\n,#,#,#,\n,#,#,#,\n,,,,", ".....\n.@@@.\n.@@@.\n.@@@.\n.....\n"),
        (",,,,\n,S,#,G,\n,.,#,.,", "S@G\n.@.\n"),
        ("#S### \n#   # \n###G# ", "@S@@@\n@...@\n@@@G@\n"),
        ("S # G\n  #  \n     ", "S.@.G\n..@..\n.....\n"),
    ] {
        assert_eq!(read(text, ""), expected, "{text}");
    }
}

#[test]
fn blanks_round_numbers_that_are_all_walls_are_asked_about() {
    let text = ",1,\n,1,\n,,";
    assert_eq!(refusal(text, "1=wall"), "line 1: a blank could mean a wall, floor or a cost");
    assert_eq!(read(text, "1=wall space=floor"), ".@.\n.@.\n...\n");
    assert_eq!(read(text, "1=floor"), ".\n.\n");
}

#[test]
fn text_that_could_be_cut_in_two_ways_is_refused_unless_it_is_stored() {
    let mut legend = Legend::default();
    legend.add("0=wall numbers=cost").unwrap();
    for (text, expected) in [
        ("# # # #\n# S   #\n#  G  #\n# # # #", "line 3: the walls have spaces between their cells"),
        ("# # # #\n#S    #\n# G   #\n# # # #", "line 2: the walls have spaces between their cells"),
        ("S # # G\n  # #", "line 1: the spaces here could be floor, or only gaps"),
        ("#####\n#S\t#\n#G  #\n#####", "line 2: this row has a tab"),
        ("S #\n###\nG #\n    ", "line 4: this blank line could be a row of floor"),
        ("#,#,#\n#,S,#\n#,,#\n,,", "line 4: the blanks at the edge of the map could be floor"),
        (",,\nS,#,G\n.,#,", "line 1: the blanks at the edge of the map could be floor"),
        ("| | | |\n|-|-|-|\n|S|#|G|", "line 1: this empty heading could be a row of floor"),
        ("3 2\n1 1\n1 1\n1 1", "line 1: this could be the map's size or a row"),
        ("0,1,2\n1,9,1\n1,1,1", "line 1: this could be the numbers of the columns or a row"),
    ] {
        let message = refusal(text, "0=wall numbers=cost");
        assert!(message.starts_with(expected), "{text}: {message}");
        assert!(Maze::parse(text, &legend).is_ok(), "{text}");
    }
}

#[test]
fn a_size_above_the_map_settles_that_its_first_line_is_a_row() {
    let legend = "0=wall numbers=cost";
    for (text, size) in [("3 2\n1 1\n1 1\n1 1", "2x4"), ("0,1,2\n1,9,1\n1,1,1", "3x3"), ("smwg\n....", "4x2")]
    {
        assert!(refusal(text, legend).ends_with(&format!("put the line `{size}` above the map")), "{text}");
        let maze = with_legend(&format!("{size}\n{text}"), legend).expect(text);
        assert_eq!(maze.terrain.size().to_string(), size.replace('x', "×"));
    }
    for saved in ["legend numbers=cost\n2,2\n1,1\n1,1\n", "SMWF\n...G\n"] {
        assert_eq!(read(saved, ""), saved);
    }
}

#[test]
fn a_letter_that_could_mean_two_things_is_asked_about() {
    for (text, legend, question, answer, expected) in [
        ("#S.F#", "", "`F` could mean the goal or thicket", "F=goal", "@S.G@\n"),
        ("S.T", "", "`T` could mean the goal or a wall", "T=goal", "S.G\n"),
        ("#@.E#", "", "`@` could mean the start or a wall", "@=start", "@S.G@\n"),
        ("XAOOB", "X=wall", "`O` could mean floor or a wall", "O=floor", "@S..G\n"),
        ("#Soo G#", "", "`o` could mean floor or a wall", "o=floor", "@S...G@\n"),
        ("S o . # G", "", "`o` could mean floor or a wall", "o=wall", "S@.@G\n"),
        ("SFFHG", "H=wall", "`F` could mean floor or thicket", "F=thicket", "SFF@G\n"),
        ("B.E", "", "`B` could mean the start or the goal", "B=start", "S.G\n"),
        ("SBBBG.", "", "`B` could mean floor or a wall or the goal", "B=wall", "S@@@G.\n"),
    ] {
        assert_eq!(refusal(text, legend), format!("line 1: {question}"));
        assert_eq!(read(text, &format!("{legend} {answer}")), expected);
    }
}

#[test]
fn a_letter_is_not_asked_about_where_nothing_speaks_against_its_usual_meaning() {
    for (text, expected) in [
        ("SF.G", "SF.G\n"),
        ("@SO.TG", "@S@.@G\n"),
        ("FF#F", "FF@F\n"),
        ("..F@M", "..F@M\n"),
        ("#SMG#\n#...#", "@SMG@\n@...@\n"),
    ] {
        assert_eq!(read(text, ""), expected);
    }
    let spaced = Maze::parse("S  #  #", &Legend::default()).unwrap();
    assert_eq!(spaced.terrain, Terrain::from_rows("...@..@").unwrap());
    let stored = Maze::parse("S.F", &Legend::default()).unwrap();
    assert_eq!(stored.terrain, Terrain::from_rows("..F").unwrap());
}

#[test]
fn one_line_says_how_a_map_was_read() {
    for (text, legend, line) in [
        (
            "Two rooms\n#A B#",
            "",
            "5×1 cells; `A` is the start at 1,0, `B` is the goal at 3,0, `#` is a wall, a blank is floor; \
             line 1 is not part of the map",
        ),
        (
            "0,1,2\n9,4,1",
            "0=wall numbers=cost",
            "3×2 cells; no start or goal is marked, `0` is a wall, the numbers from 1 to 9 are costs",
        ),
        (
            "type octile\nheight 1\nwidth 3\nmap\nSTM",
            "m=2.5",
            "3×1 cells; no start or goal is marked, `S` is floor, `T` is a wall, `M` is a cost of 2.5",
        ),
    ] {
        assert_eq!(reading(text, legend).unwrap().to_string(), line);
    }
}

#[test]
fn a_file_of_another_kind_is_named() {
    for (text, kind) in [
        ("P2\n# by hand\n2 1\n255\n0 255", "a picture (PGM)"),
        ("P5 2 1 255 ab", "a picture (PGM)"),
        ("image: floor.pgm\nresolution: 0.05\norigin: [0, 0, 0]", "a list of settings (YAML)"),
        ("<?xml version=\"1.0\"?>\n<map width=\"2\">\n</map>", "a map of the Tiled editor (TMX)"),
        ("base = 'wilds'\n[species.cow]\ninitial = 5", "a scenario or an exercise (TOML)"),
        ("version 1\n0 a.map 3 2 0 0 1 1 1", "a list of queries (.scen), which goes with a map"),
    ] {
        let expected = format!("line 1: this is {kind}; a map can be a text maze");
        assert!(refusal(text, "").starts_with(&expected), "{text}");
        assert!(Terrain::from_map(text).unwrap_err().to_string().starts_with(&expected), "{text}");
    }
}

#[test]
fn a_grid_of_numbers_asks_for_a_legend_and_reads_through_one() {
    for text in [
        "012\n311",
        "0,1,2\n3,1,1",
        "0 1  2\n3 1 1 ",
        "0;1.0;2;\n3;1;1;",
        "0\t1\t2\n3\t1\t1",
        "[\n[0, 1, 2],\n[3, 1, 1],\n]",
        "[[0,1,2],[3,1,1]]",
        "rows = 2\ngrid = [[0,1,2],[3,1,1]]",
        "# the first grid\ngrid = [  # walls are (0)\n  [0, 1, 2],  # top [y = 0]\n  [3, 1, 1,],\n]",
        "import numpy as np\nstart = (0, 0)\ngrid = np.array([[0, 1, 2], [3, 1, 1]], dtype=np.int8)",
        "[[0. 1. 2.]\n [3. 1.\n  1.]]",
        "int grid[2][3] = {{0, 1, 2}, // top\n {3, 1, 1}};",
        "((0, 1, 2), (3, 1, 1))",
        "A = [0 1 2; 3 1 1];",
        "{\"grid\": [[0, 1, 2], [3, 1, 1]]}",
        "2 3\n0 1 2\n3 1 1",
        "3,2\n012\n311",
        "sep=;\n0;1,0;2\n3;1;1",
        "0|1|2\n3|1|1",
        ",0,1,2\n0,0,1,2\n1,3,1,1",
        "\"V1\",\"V2\",\"V3\"\n0,1,2\n3,1,1",
        "Costs by cell,,,\n,,,\n,0,1,2\n,,,\n,3,1,1",
    ] {
        let message = refusal(text, "");
        assert!(message.contains("`0`, `1`, `2` and `3` could mean"), "{text}: {message}");
        assert_eq!(read(text, "0=wall 1=1 2=0.25 3=100"), "legend numbers=cost\n#,1,0.25\n100,1,1\n");
        assert_eq!(read(text, "0=wall,1=floor 2=start 3=GOAL"), "@.S\nG..\n");
        assert_eq!(read(text, "numbers=cost 0=wall"), "legend numbers=cost\n#,1,2\n3,1,1\n");
    }
}

#[test]
fn a_legend_prices_the_letters_of_a_moving_ai_map_and_wins_over_a_files_own() {
    let map = "type octile\nheight 1\nwidth 4\nmap\nSGTS";
    assert_eq!(read(map, ""), "..@.\n");
    assert_eq!(read(map, "s=3"), "legend numbers=cost\n3,1,#,3\n");
    assert_eq!(read("Legend x=2 y=wall\nxy", "x=4"), "legend numbers=cost\n4,#\n");
}

#[test]
fn what_is_written_reads_back() {
    for text in ["legend numbers=cost\nS,2.5,#\nM,W,G\n", "legend numbers=cost\n12.5,\n1,\n", CLEAN] {
        assert_eq!(read(text, ""), text);
    }
    for rows in ["F.@\n.MW", "legend numbers=cost\n2.5,1,#\nF,M,W"] {
        let terrain = with_legend(rows, "f=thicket m=marsh").unwrap().terrain;
        for start in terrain.size().cells() {
            for goal in terrain.size().cells() {
                let saved = Maze::spell(&terrain, Some([start, goal]));
                let expected = Maze {
                    terrain: terrain.clone(),
                    start: Some(start),
                    goal: Some(goal),
                    more_goals: Vec::new(),
                };
                assert_eq!(with_legend(&saved, ""), Ok(expected), "{saved}");
            }
        }
    }
}

#[test]
fn a_bad_maze_is_refused_with_its_line_and_cause() {
    for (text, expected) in [
        ("\n \n", "line 1: the map has no rows"),
        ("S..\n.#\n..G", "line 2: this row has 2 cells, but the first has 3"),
        ("0,1\n\n0", "line 3: this row has 1 cells"),
        ("S.G\nS..", "line 2: `S` at 0,1 is a second start, after the one at 0,0"),
        ("S.G\n.x.", "line 2: `x` could mean"),
        ("legend 0=0\n0", "line 1: `0` is not a cost from 0.1 to 100"),
        ("legend numbers=cost\n1,,1", "line 2: a blank could mean"),
        ("S.\n.#.\n..G", "line 1: this row has 2 cells, but most have 3"),
        ("3\n3\nS..\n...\n..G", "line 1: this row has 1 cells, but most have 3"),
        ("3 4\nS.#\n..G", "line 1: this is neither a whole row nor the size of the map below it"),
        ("S # G\n\n # # ", "line 2: this blank line could be a row of floor"),
        ("My maze,,\n,,\nS,,G", "line 2: this empty row could be floor"),
        ("[[0, 1], [0, 0]]\nprint(grid)", "line 2: this is not part of the grid"),
        ("[[0, 1],\n ...,\n [0, 0]]", "line 2: this is outside any row's brackets"),
        ("[[0, 1],\n [0, ", "line 2: a bracket is not closed"),
        ("S #\n\nG #", "line 2: this blank line could be a row of floor"),
        ("Start\n#####\n#S G#\n#####", "line 1: this could be a title or a row"),
        ("MAZE\nS..#\nG..#", "line 1: this could be a title or a row"),
        ("S...\nG...\nTest", "line 3: this could be a title or a row"),
        (r#"{"width": 2, "grid": [[0, 1], [0, 0]]}"#, "line 1: this JSON holds more than a grid"),
        (r#"{"grid": [[0, 1], [0, 0]], "start": [0, 0]}"#, "line 1: this JSON holds more than a grid"),
        ("legend goal at 5,0\nS..", "line 1: 5,0 is off the map"),
        (&"#".repeat(4097), "line 1: a map can have at most 4096 rows"),
        (&"#\n".repeat(4097), "line 1: a map can have at most 4096 rows"),
    ] {
        let message = refusal(text, "");
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_map_whose_prices_are_painted_over_equals_one_that_never_had_any() {
    let mut terrain = with_legend("22", "2=2").unwrap().terrain;
    terrain.set(Cell::new(0, 0), Ground::Rock);
    assert!(terrain.has_prices());
    terrain.pave(Cell::new(1, 0), Surface::costing(1.0));
    assert_eq!(terrain, Terrain::from_rows("@.").unwrap());
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn whatever_is_read_can_be_saved_and_read_again(text in r#"[\[\](),;"'#=.SGFé012 \t\n]{0,14}"#) {
        if let Ok(maze) = with_legend(&text, "0=wall numbers=cost") {
            let saved = Maze::spell(&maze.terrain, maze.ends());
            proptest::prop_assert_eq!(with_legend(&saved, "").unwrap().terrain, maze.terrain);
        }
    }
}
