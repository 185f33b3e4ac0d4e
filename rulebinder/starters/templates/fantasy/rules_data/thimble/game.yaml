# Change whatever you like: `rulebinder check` tells you if anything else has to change with it.
name: Thimble & Thunder
summary: Small heroes, a very large house, and a giant who must not wake.
text: |
  Three hundred years ago the giant Goodwife Thunder sat down by her fire, just for a moment. She is sitting there
  still. Her snores turn the windmills of the valley, and the town of Doorstep has grown up outside.

  You are one of those who go in under the door. One of her pearls would buy a farm, and her pantry could feed a county.
  But the stairs are cliffs, the mice have a king, and nobody has seen the cat for some time.

  One of you is the GM, who plays the house. Everyone else makes a [[hero|hero]], or borrows [[odda-brack]] or [[fennick-sool]].
  Read about the [[check|check]] first: the rest can wait until you need it.

# An entry's input of the same name starts from this one.
inputs:
  edge: [normal, advantage, disadvantage]

# The order of the book. An entry that is not listed goes at the end of the chapter named like its file.
contents:
  Rolling the dice: [when-to-roll, check, advantage]
  Heroes: [abilities, bonuses, classes, hit-points, backgrounds, gaining-levels, levels]
  Gear: [shopping, slots, armour, gear]
  Fighting: [rounds, attack, take-damage, resting, tracking-a-fight]
  Magic: [learning-spells, casting, spells]
  The house: [running-the-house, noise, visitors, monsters, monster-attack, treasures, an-evening, toll-on-the-stairs]
