catalogues:
  charms:
    effects:
      - when: yes
        for: [left]
        adds: {fins.reach: 1}
      - sets: {mood: 3}
        at-least: {glow: 2}
        building: yes
        requires: {Luck: yes}
        grants: {tricks: [Flip], lore: {from: charm-levels, up-to: glow, column: Lore}}
        allows: {charm: pearl}
        actions:
          Rub: {change: {fins: {reach: reach + 1}}}
        trackers:
          rubbed: {default: no, label: "Rubbed [[value:mood]]"}
    items:
      pearl: {name: Pearl}
tables:
  charm-levels:
    columns: [Lore]
    rows: {1: Tides}
builders:
  pike:
    steps:
      Pike:
        fields:
          charm: {type: charms, default: pearl}
          wish: {type: charms, effects: no}
          fins:
            each: {left: Left, right: Right}
            swaps: 1
            fields: {reach: {rolled: d6}}
          mood: text
          glow: = 1
          tricks: list
          lore: list
