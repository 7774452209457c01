"""Its views are in pbviews/views/bounds_against_n.py."""

from ui import shell

shell.show("bounds_against_n")
