"""What a person is shown, in the terminal and in the browser.

`showing` is a view after `forgetting`, with the `figures` and `marks` that a spec's `display` asks for.
`legend` describes the components, `colours` names their colours, and `pictures` reads their images. `explaining` says
why a question is put or a move refused, and `rounds` gives the table as a round left it.
"""
