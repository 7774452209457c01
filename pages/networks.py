"""Its views are in pbviews/views/networks.py."""

from ui import shell

shell.show("networks")
