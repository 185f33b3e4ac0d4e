name: Sluice
ladders:
  pole-sizes: {rungs: {Short: 6, Long: 8}, dice: yes}
decks:
  poker: {cards: playing cards}
  fortunes: {cards: tarot}
tables:
  punts:
    each: column
    roll: d2
    columns: [First, Second]
    rows:
      1: [Old, Heron]
      2: [Wet, Plank]
catalogues:
  kit:
    heading: Tool
    link: always
    layout: blocks
    fields:
      bulk: {type: number, row: scores}
      use: {type: text, listed: yes}
    items:
      pole: {bulk: 2, use: Pushing}
builders:
  keeper:
    steps:
      Keeper:
        fields:
          reach: pole-sizes
          stowed: {granted: '["pole"]', from: kit, slots: 4}
          listed: {granted: '["pole"]', from: kit, table: yes}
    sheet:
      Hold:
        wide: yes
        tab: Aboard
        show: [reach, stowed, listed]
        fields:
          strain: {boxes: 3}
          luck: {dots: 5}
          leak: {clock: 4}
          voyage: {progress: 10}
          hull: {out-of: 12}
          flag: picture
    resets:
      Night:
        fields: [strain]
        change: {leak: leak + 1}
