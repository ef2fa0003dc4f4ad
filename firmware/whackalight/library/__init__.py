"""The board inside a user's program. `Board` and `MockBoard` are built from what is here."""
