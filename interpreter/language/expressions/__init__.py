"""Checking expressions, from their syntax to a typed tree. Start at `checking`.

It uses `names`, `operators` and `composing`. `fitting` tests and adapts types, and `constants` evaluates what must be
known before play. The built-ins are in `builtins`, `board_builtins`, `connection` and `bundles`, and the tables that
they look up in `graph_tables`. `sentences` and `abouts` check the expressions within words.
"""
