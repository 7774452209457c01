"""Its views are in pbviews/views/published.py."""

from ui import shell

shell.show("published")
