"""Its views are in pbviews/views/repairs.py."""

from ui import shell

shell.show("repairs")
