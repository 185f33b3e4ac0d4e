decks:
  runes:
    name: Runes
    text: Runes
    note: Runes
    aliases: [Stones]
    tags: [luck]
    origin: Ours
    kept: character
    suits: [Salt]
    ranks: [Low, High]
    jokers: 1
    meanings: {Joker: Luck}
  shells:
    columns: [Shell, Sound]
    cards: [[Whelk, Hush]]
procedures:
  cast-runes:
    steps:
      - {shuffle: runes, hands: yes}
      - let: {cast: "deal(runes, 1)"}
      - {discard: cast, from: runes}
