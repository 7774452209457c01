"""Its views are in pbviews/views/coverage.py."""

from ui import shell

shell.show("coverage")
