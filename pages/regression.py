"""Its views are in pbviews/views/regression.py."""

from ui import shell

shell.show("regression")
