"""Its views are in pbviews/views/votes.py."""

from ui import shell

shell.show("votes")
