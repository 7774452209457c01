"""Its views are in pbviews/views/playground.py."""

from ui import shell

shell.show("playground")
