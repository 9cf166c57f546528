"""Says how readily each kind of player names a card, by what that card is to the player.

A style has a row for suspects, weapons and rooms. The first five columns apply while the player
does not know the envelope's card of that kind, and the last four once they do:

    own, own and named before, in doubt, in doubt and passed by the others, known to be another's;
    own, own and named before, the envelope's, any other.

`python -m bench.sparring.fit_styles` prints this table, from the play of the sparring partners.
"""

STYLES = {
    "released": (
        (0.66, 1.74, 1.0, 19.34, 0.02, 9.91, 103.29, 27.41, 1.98),
        (0.84, 2.29, 1.0, 32.77, 0.02, 10.56, 108.96, 29.96, 2.25),
        (0.77, 2.45, 1.0, 6.12, 0.76, 0.65, 4.31, 3.71, 0.81),
    ),
    "bluffer": (
        (1.67, 1.69, 1.0, 0.99, 0.02, 162.7, 160.82, 452.92, 9.06),
        (1.21, 1.15, 1.0, 1.2, 0.02, 117.37, 172.43, 458.42, 9.17),
        (0.02, 0.1, 1.0, 4.33, 0.02, 15.28, 15.28, 763.84, 15.28),
    ),
    "released-medium": (
        (0.02, 0.04, 1.0, 0.98, 0.02, 17.56, 17.56, 877.82, 17.56),
        (0.02, 0.09, 1.0, 1.71, 0.02, 24.32, 24.32, 1216.19, 24.32),
        (0.02, 0.12, 1.0, 3.69, 0.02, 6.03, 6.03, 301.41, 6.03),
    ),
    "easy": (
        (0.02, 0.17, 1.0, 1.39, 0.23, 0.08, 0.17, 4.22, 1.76),
        (0.02, 0.18, 1.0, 0.95, 0.29, 0.18, 0.18, 9.19, 3.18),
        (0.02, 0.55, 1.0, 5.19, 1.47, 0.02, 0.55, 0.74, 0.84),
    ),
    "expert-bluffer": (
        (5.16, 5.88, 1.0, 23.22, 0.02, 21.0, 41.86, 19.3, 0.71),
        (2.83, 3.52, 1.0, 15.81, 0.04, 3.72, 11.66, 3.07, 0.18),
        (0.77, 2.02, 1.0, 5.1, 1.12, 0.72, 2.85, 2.27, 0.79),
    ),
}

# This is about how often each wins, for each win of the first release's expert at the same table.
STRENGTHS = {
    "released": 1.0,
    "bluffer": 0.3,
    "released-medium": 0.3,
    "easy": 0.08,
    "expert-bluffer": 0.8,
}
