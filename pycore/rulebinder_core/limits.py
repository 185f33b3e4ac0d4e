"""Every limit of the core. The manual states each of them."""

FORMULA_LENGTH = 5_000
MARK_LENGTH = 2_000
"""Of what stands between `[[` and `]]`."""
NESTING = 100
DICE = 10_000
SIDES = 1_000_000
OWN_FACES = 1_000
MODIFIERS = 20
REPEATS = 30
COMPARED_LENGTH = 200
"""A longer line is not compared with other tools' notation."""
OVERLAPPING_ROWS = 100
EFFECTS = 50
GENERATED_PARTS = 100
CARDS = 1_000
FIGHTERS = 100
TARGETS = 20
TRACKED = 20
FIGHT_PARTS = 100
"""Of a fight's conditions, and of its actions."""
TABLE_DRAWS = 1_000
CALL_DEPTH = 50
STEPS = 500_000
DIGITS = 100
LIST_SIZE = 20_000
LIST_DEPTH = 20
TEXT_LENGTH = 20_000
RESULT_LENGTH = 1_000_000
TRACE_LENGTH = 10_000_000
LETTERS_IN_A_STEP = 20
"""Making or reading this much text counts as one step."""

ODDS_WORK = 12_000_000
QUICK_ODDS_WORK = 150_000
CHART_WORK = 36_000_000
ODDS_OUTCOMES = 100_000
ODDS_DIGITS = 4_000
ODDS_CUT_OFF = 10**9
"""Explosions and loops are followed until less than one chance in this many is left."""
SIMULATED_ROLLS = 20_000
SIMULATED_STEPS = 4_000_000
