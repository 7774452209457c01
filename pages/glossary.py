"""The symbols, and what the two sources call them."""

from ui import prose, shell

shell.show("glossary", prose.glossary())
