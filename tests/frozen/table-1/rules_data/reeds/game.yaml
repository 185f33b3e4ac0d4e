name: Reeds
inputs:
  land: {options: [Fen, Moor], help: Where}
contents:
  Below: {part: Decks, entries: [hold]}
rules:
  wading: {text: Go slowly.}
mechanics:
  test:
    inputs: {bonus: 0}
    outcomes:
      success: d6 + bonus >= 6
      failure: otherwise
