"""Passes over the whole typed program, in this order: `unused`, `shown_tops`, `leaks`, `analysis` and `peeking`."""
