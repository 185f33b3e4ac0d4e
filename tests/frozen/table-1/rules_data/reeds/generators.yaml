mechanics:
  cross:
    inputs: [land]
    result:
      by: land
      cases: {Moor: d4, otherwise: d6}
tables:
  sights:
    roll: d2
    across: land
    columns: [Fen, Moor]
    rows: {1: [Eel, Cairn], 2: [Raft, Hut]}
catalogues:
  finds:
    items:
      coin: {name: Coin, worth: 1}
generators:
  camp:
    name: Camp
    text: Where you sleep
    aliases: [Bivouac]
    tags: [travel]
    origin: Ours
    note: Roll at dusk
    inputs: {fires: 2}
    lines:
      Sight: "By a [[roll:sights]]"
      Find: {from: finds, where: item.worth > 0, when: fires > 0}
      Far: {roll: sights}
      Fire: {formula: d6, times: fires}
    say: "You find a [[value:find]] and a [[roll:sights|sight]]"
