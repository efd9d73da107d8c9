"""Checking what a spec declares, and giving each thing its numbers.

`declarations` enters all the names. `building` then makes the types, zones and variables, with `tables`, `pieces`,
`grids` and `graphs`. `teams` says who is on which side.
"""
