"""Learning problems: data in, statistics out."""
