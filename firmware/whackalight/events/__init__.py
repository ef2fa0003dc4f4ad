"""What the board tells other programs on the same computer, and the verbs that they tell it."""
