name: Moor
language: de
dice-letter: T
phrases:
  "{n} zum Treffen": W20 + n
rules:
  biss: +3 zum Treffen, dann 2T6 Schaden.
catalogues:
  waren:
    fields: {preis: number}
    items:
      kahn: {preis: "1.200,5"}
