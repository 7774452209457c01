"""Its views are in pbviews/views/rates.py."""

from ui import shell

shell.show("rates")
