"""Its views are in pbviews/views/lemma13.py."""

from ui import shell

shell.show("lemma13")
