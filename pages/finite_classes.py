"""Its views are in pbviews/views/finite_classes.py."""

from ui import shell

shell.show("finite_classes")
