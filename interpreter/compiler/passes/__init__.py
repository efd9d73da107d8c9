"""Optimisations of the typed tree, which need what the IR no longer says: types, ranges and what is constant.

Each gives an expression with the same value and the same faults, and can be switched off by its module's name.
"""
