"""Its views are in pbviews/views/anatomy.py."""

from ui import shell

shell.show("anatomy")
