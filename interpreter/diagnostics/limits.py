"""Every limit on a spec. Each lies far above what real games need; docs/limits.md explains them."""

# The file
FILE_SIZE = 1_000_000  # bytes
NESTING = 100  # lists and maps inside each other
NODES = 100_000  # keys and values in one file, once aliases are written out
EXTENDS = 16  # files in a chain of `extends`
VARIANTS = 100

# The components
PIECES = 10_000
VALUES = 10_000  # of one type
PLACES = 100_000  # zones and variables, counting each `per`
PLAYERS = 32
NUMBER = 10**12

# The rules
RANGE = 10_000  # numbers in a list
CHOICES = 1_000_000  # candidates in one decision
SUBSET = 16  # values to take subsets of
EXPRESSION_LENGTH = 2_000  # characters
EXPRESSION_DEPTH = 60
STEP_DEPTH = 40
PROGRAM_SIZE = 200_000  # nodes, once terms are inlined

# A game in play
WORK = 500_000_000  # operations between two decisions, counted as they run
REPEATS = 100_000  # passes of `while` loops and automatic turns between two decisions
RECURSION = 50  # calls of procedures from within themselves, one inside another
DECISIONS = 100_000
POSITIONS = 500  # the latest decisions, whose positions `repetitions` remembers

# The display
PICTURE_SIZE = 2_000_000  # bytes
PICTURES = 500
