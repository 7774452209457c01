"""Its views are in pbviews/views/terms.py."""

from ui import shell

shell.show("terms")
