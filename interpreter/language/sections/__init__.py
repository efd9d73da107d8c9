"""Checking the sections that read a game and are no part of its rules: `measures`, `strategies` and `previews`."""
