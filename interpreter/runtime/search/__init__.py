"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), with a tree for each observer.

`records` declares the data, and `hooks` what the compiler supplies for each game. `worlds` saves, restores and steps an
imagined game, in which `witnessing` hashes what each seat observes. `dealing` derives more determinizations from one.
`iterations` descends the `tree`, finishes the game in `rollouts`, and backs up its `payoffs`. `entries` are what
Python calls.

All arithmetic is in integers, and `search.work` counts operations, so a seed gives the same result on any machine.
"""
