"""Questions put in a box over a screen."""
