"""Real games on a server that is harmed at random, and a check that nothing came of it."""
