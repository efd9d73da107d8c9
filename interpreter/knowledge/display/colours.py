"""The colours that a spec may name, each as CSS for printing. The browser has its own shades of them."""

COLOURS = {
    **{name: name for name in ("red", "orange", "green", "teal", "blue", "purple", "black", "grey", "gray")},
    "yellow": "gold",
    "pink": "hotpink",
    "brown": "saddlebrown",
    "white": "whitesmoke",
    "sand": "tan",
    "water": "skyblue",
    "rainbow": "linear-gradient(90deg, red, gold, green, blue, purple)",
}
