"""Draws the inspector's findings with any pen, so the window and the web page show the same."""
