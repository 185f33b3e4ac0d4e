rules:
  running-the-house:
    text: |
      Think of a room that you know well, and imagine crossing it at the height of a clothes peg. Put one of the
      [[treasures|treasures]] somewhere high, one of the [[monsters|monsters]] somewhere dark, and leave two ways up. That is an evening's play.

      Monsters want things, and most would sooner bargain than bleed.

tables:
  noise:
    text: Roll whenever the heroes make a noise. Add 1 for each noise that they have already made in this room.
    inputs: {modifier: {label: Earlier noises, min: 0}}
    roll: d6 + modifier
    rows:
      1-3: Only the snoring.
      4-6: "Something comes to look: [[roll:visitors]]."
      7-8: The snoring stops. Nobody may move for [[roll:d4]] minutes.
      9+: "[[monsters.the-cat]] is already here."
  visitors:
    rows:
      - "[[roll:d4+1]] of the [[monsters.dust-bunny|dust bunnies]], rolling"
      - a [[monsters.mouse-knight|mouse knight]], collecting tolls
      - a [[monsters.mouse-knight|mouse knight]], lost and too proud to say so
      - the [[monsters.pantry-widow|pantry widow]], measuring you by eye
  treasures:
    text: Each fills 4 [[slots|slots]], which two heroes may share.
    repeats: no
    columns: [Treasure, Coins]
    rows:
      - [A sugar lump with the corners still on, 2d6×10]
      - [A seed pearl, 4d6×10]
      - [A drop of ink that has never dried, 3d6×10]
      - [A milk tooth wrapped in a note, 3d6×10]
      - [The smallest wheel of the clock, 5d6×10]
      - [Her silver thimble, 6d6×20]

generators:
  an-evening:
    text: Lock what you like, and roll the rest again.
    lines:
      Prize: treasures
      Guard: {from: monsters, where: item.bonus < 7}
      Wants: = guard.wants
      Passing by: visitors
    say: "[[value:prize]], worth [[value:prize.coins]] coins, is watched by a [[value:lower(guard)]]."

catalogues:
  monsters:
    aliases: [bestiary, creatures]
    layout: blocks
    fields:
      hit-points: dice
      armour: number
      bonus: {type: number, label: Attack bonus}
      damage: dice
      wants: text
    items:
      dust-bunny:
        hit-points: d6
        armour: 10
        bonus: +1
        damage: d4
        wants: To be bigger
        text: |
          Grey, soft and never alone. Fire kills it at once.

          [[roll: monster_attack("dust-bunny")|Smother]] It gets into your mouth and nose.
      mouse-knight:
        hit-points: 2d8
        armour: 14
        bonus: +3
        damage: d8
        wants: A deed worth a song
        text: |
          Sworn to the King Behind the Wainscot. It cannot refuse a challenge, or a cheese.

          [[roll: monster_attack("mouse-knight")|Lance]] It salutes you first.
      pantry-widow:
        hit-points: 4d8
        armour: 13
        bonus: +4
        damage: 2d4
        wants: Gossip, then dinner
        text: |
          A spider of excellent manners, who knows everything that has happened near the jam.

          [[roll: monster_attack("pantry-widow")|Bite]] If she hits, you are stuck fast until you pass a [[check|check]] of Brawn.
      the-cat:
        hit-points: 10d8
        armour: 15
        bonus: +7
        damage: 2d8
        wants: To be amused
        text: |
          It has used up eight lives and is bored with the ninth.

          [[roll: monster_attack("the-cat")|Paw]] It strikes only at what runs.

mechanics:
  monster-attack:
    text: |
      A monster [[attack|attacks]] as a hero does. The button in its description rolls against Armour 12; for any other
      Armour, roll here.
    inputs:
      monster: {type: monsters}
      target: {default: 12, label: Hero's Armour}
      edge: normal
    result: attack(bonus=monster.bonus, damage=monster.damage, target=target, edge=edge)

encounters:
  toll-on-the-stairs:
    text: A knight holds the third stair, and has swept some friends out from under it.
    foes:
      monsters.mouse-knight: 1
      monsters.dust-bunny: {count: d4 + 1, together: yes}
