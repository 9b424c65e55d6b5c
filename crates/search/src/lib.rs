//! A* on grids, with no ECS and no window.
//!
//! [`grid`] has the maps, and [`search`] finds paths on them: begin at [`search::Searcher`]. [`lab`]
//! has what a student of heuristics needs on top of that.

pub mod grid;
pub mod lab;
pub mod search;
