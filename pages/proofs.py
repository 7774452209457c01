"""Its views are in pbviews/views/proofs.py."""

from ui import shell

shell.show("proofs")
