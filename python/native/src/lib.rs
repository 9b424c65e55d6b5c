//! The module `ecosphere._native`. The package's Python files give it its public shape.

mod world;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::world::Core;

    /// The `ecosphere` command. Returns its exit status.
    #[pyfunction]
    fn execute(python: Python, arguments: Vec<OsString>) -> u8 {
        python.detach(|| ecosphere::cli::execute(arguments))
    }

    #[pyfunction]
    fn scenarios() -> Vec<&'static str> {
        ecosphere_sim::scenario::BUILT_IN.iter().map(|each| each.name).collect()
    }
}
