"""Every rule that exists only to keep older scripts, recordings and game files working."""

# These built-in games came after the first release, when anybody's game could take their names.
# Such a game keeps its name, its tables and its save, and the built-in one's tables are marked.
SHARED_NAMES = ("duel", "memory")
BUILT_IN_MARK = "built-in"

# Game gained these methods after the first release. If a base class of the game's own defines one
# of these names, that definition wins.
LATER_HELPERS = ("after", "cancel", "pick", "roll", "shuffled", "tone", "playable_with")
