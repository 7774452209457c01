"""Its views are in pbviews/views/ratios.py."""

from ui import shell

shell.show("ratios")
