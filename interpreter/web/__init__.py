"""The table in the browser.

Takes specs and a folder for saved tables; gives an ASGI application and the page that it serves. May import `playtest`
and the layers below it, and needs the `web` extra.

`library` follows the specs' files, and `form` turns the new-game form into a `Setup`. A `table` is one game with its
seats, opened by `keys` and kept on disk by `storage`; `scenery` is all that the page needs to know of its rules.
`lobby` keeps the tables live, with `bots` thinking for them. `app` holds the routes, `guard` checks each request, and
`server` listens. `edits` says what a saved spec means for a running table, and `addresses` finds the address for links.
A `refusal` is how any of them says no. static/ is the page.
"""
