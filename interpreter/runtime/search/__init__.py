"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), with a tree for each observer.

`records` declares the data, and `hooks` what the compiler supplies for each game. `worlds` saves, restores and steps an
imagined game, in which `witnessing` hashes what each seat observes. `dealing` derives more determinizations from one.
`iterations` descends the `tree`, evaluates its `leaves` by `rollouts`, and backs up its `payoffs`. `opinions` asks a
learned player, if that is the guide. `entries` are what Python calls.

All arithmetic is exactly defined, and `search.work` counts operations, so a seed gives the same result on any machine.
"""
