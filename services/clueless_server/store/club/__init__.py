"""What players have in common beyond one game: ratings, the rated queue, leagues and reports."""
