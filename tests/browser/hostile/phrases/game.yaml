name: Phrases†
phrases:
  "{n} to hit": d20 + n
  # A brace would be read as a blank, so this has only a part of the hostile text.
  "{n} to <img data-harm src=x onerror=harm()>": d6 + n
rules:
  bite: {text: "+3 to hit†, and 2 to <img data-harm src=x onerror=harm()>"}
language: de
dice-letter: T
