"""One module for each family of `clueless` commands. They import little until they run."""
