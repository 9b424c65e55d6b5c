use super::*;

fn with_legend(text: &str, entries: &str) -> Result<Maze, MazeError> {
    let mut legend = Legend::default();
    entries.split_whitespace().for_each(|entry| legend.add(entry).unwrap());
    Maze::parse(text, &legend)
}

/// As its standard rows, with its ends marked.
#[track_caller]
fn read(text: &str, entries: &str) -> String {
    let maze = with_legend(text, entries).unwrap();
    Maze::spell(&maze.terrain, maze.ends())
}

const CLEAN: &str = "@@@@@\n@S...\n@@.G@\n";

#[test]
fn a_maze_reads_the_same_in_each_courses_dress() {
    for text in [
        "#####\n#S...\n##.G#",
        "#####\n#A   \n## B#\n",
        "#####\n#A\n## B#\n",
        "%%%%%\n%P oG\n%% .%\n",
        "\u{feff}\r\n#####  \r\n\r\n#s...\r\n##.e#\r\n\r\n",
        "# # # # #\n# S . . .\n# # . G #",
        "#,#,#,#,#\n#,S,,,\n#,#,,G,#",
        "[['#', '#', '#', '#', '#'],\n ['#', 'S', '.', '.', '.'],\n ['#', '#', '.', 'G', '#']]",
    ] {
        assert_eq!(read(text, ""), CLEAN, "{text}");
    }
}

#[test]
fn a_row_of_spaces_is_floor_and_a_pacman_layout_with_many_dots_has_no_goal() {
    assert_eq!(read("A#B\n   \n", ""), "S@G\n...\n");
    let layout = with_legend("%P..G%", "").unwrap();
    assert_eq!((layout.start, layout.goal), (Some(Cell::new(1, 0)), None));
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
    ] {
        let message = with_legend(text, "").unwrap_err().to_string();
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
        ("legend numbers=cost\n1,,1", "line 2: ` ` could mean"),
        (&"#".repeat(4097), "line 1: a map can have at most 4096 rows"),
        (&"#\n".repeat(4097), "line 1: a map can have at most 4096 rows"),
    ] {
        let message = with_legend(text, "").unwrap_err().to_string();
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
