"""Its views are in pbviews/views/certify.py."""

from ui import shell

shell.show("certify")
