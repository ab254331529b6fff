"""Reading a list whose layout has changed: see "When a site changes" in docs/how-it-works.md.

A repair puts a reply's values back where the spider looks for them, so the spider reads on with its
own paths and functions. `documents` takes replies apart and puts them together, `layout` remembers
where values stood, `proposal` finds where they stand now, and `mender` proves that. `usual` tells
what a list's rows mostly have.
"""
