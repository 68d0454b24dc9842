"""The write-up of a fight, as text, Markdown or BBCode."""
