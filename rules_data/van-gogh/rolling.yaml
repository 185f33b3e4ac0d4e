mechanics:
  pool:
    name: Rolling a stat
    aliases: [dice pool, successes, check]
    text: |
      To try something, pick up as many d6 as your rating in the stat that fits. For a skill, that is the skill's level
      and nothing from its attribute. Your hand holds six dice at most, bonuses included, and few characters fill it.

      Each **3, 4 or 5** is one success, and each **6** is two. Here is what each pool is worth:

      ![[odds: pool dice=1..6]]

      When [[drama|Drama]] makes every successful die count two, a 6 is still two and not four.
    note: The roll for a skill of 0 is our reading. We roll a single die, and give one success for a 6 and nothing for the rest.
    inputs:
      dice: 3
      drama: {default: no, label: Drama spent before the roll}
      drama-points: {default: 1, min: 0, label: Drama left for a reroll}
    let:
      first: {formula: "[die for die in (clamp(dice, 1, 6))d6]", label: Dice}
      again: {offer: Spend Drama to reroll, when: drama_points >= 1}
      faces: {formula: "[reroll(die) for die in first] if again else first", label: Rerolled}
      good: {formula: count(die >= 3 if dice >= 1 else die == 6 for die in faces), show: no}
      sixes: {formula: count(die == 6 for die in faces) if dice >= 1 else 0, show: no}
    result: 2 * good if drama else good + sixes
    unit: successes

  task:
    name: Difficulty
    aliases: [target, extra benefit]
    text: |
      The GM sets a difficulty from 1 to 5. Get that many successes and you do it. Each success beyond that brings some
      extra benefit: you are quicker, quieter or more impressive.

      With three dice your chance is [[chance: pool(3) >= 2]] at difficulty 2, but only [[chance: pool(3) >= 4]] at difficulty 4.
    inputs:
      dice: 3
      difficulty: {default: 2, min: 1, max: 5}
      drama: {default: no, label: Drama spent before the roll}
      drama-points: {default: 1, min: 0, label: Drama left for a reroll}
    let:
      successes: {formula: "pool(dice, drama, drama_points)", label: You roll}
      extra: {formula: "max(0, successes - difficulty)", show: no}
    outcomes:
      failure: successes < difficulty
      success: successes == difficulty
      success with extra: {when: otherwise, text: "You do it, with [[value:extra|some]] to spare for extra benefit."}

  contest:
    name: Opposed rolls
    aliases: [versus, tie]
    text: Both sides roll, and whoever has more successes wins. Win by two or more and you get some extra benefit too.
    note: The original does not cover a tie. We let it change nothing.
    inputs:
      dice: {default: 3, label: Your dice}
      their-dice: 3
      drama: {default: no, label: Drama spent before the roll}
    let:
      yours: pool(dice, drama)
      theirs: pool(their_dice, drama_points=0)
      lead: yours - theirs
    outcomes:
      clear loss: {when: lead < -1, text: "They win, with extra benefit."}
      loss: lead == -1
      tie: {when: lead == 0, text: Nothing changes.}
      win: lead == 1
      clear win: {when: otherwise, text: "You win, with extra benefit."}

rules:
  drama:
    aliases: [Drama points, hero points, luck]
    text: |
      Spend a Drama point to do one of these:

      - before a roll, make **every successful die count two**;
      - after a roll, **reroll** it;
      - lower an [[wound-track|injury]] by one level;
      - stop being Dazed or Stunned, or make up for some other bad circumstance;
      - add a detail to the scene.

      You earn Drama by tapping your [[passions|Passions]], by playing well, and when a [[choosing-drawbacks|Drawback]] really hurts you.

  scale:
    name: Numbers have no units
    text: |
      How far you move, how long a round lasts and how much a die of Might can lift all stretch to fit the setting. In a game
      at human scale, an average person has Might 2. In a game about mice or giant robots, the scale moves with them.

procedures:
  stat-roll:
    name: A roll that ends being Dazed
    origin: supplied
    text: This [[pool|rolls a stat]]. If you were [[wound-track|Dazed]], that roll was the one that it cost a die, and you recover.
    inputs:
      dice: {default: 2, label: "Dice, after any penalty"}
      drama: {default: no, label: Drama spent before the roll}
      wound: {type: wound-track, default: Dazed}
    steps:
      - let:
          successes: pool(dice, drama, drama_points=0)
      - if: wound == "Dazed"
        then: [{change: {wound: shaken_off(wound)}}]
      - result: successes
    unit: successes

  attempt:
    name: A roll with Drama
    text: This rolls against a [[task|difficulty]], offers you both ways to spend [[drama|Drama]] on it, and keeps count.
    inputs:
      dice: 3
      difficulty: {default: 2, min: 1, max: 5}
      drama-points: {default: 1, min: 0, label: Drama points}
      wound: {type: wound-track}
    show: [drama-points]
    steps:
      - let: {boost: no}
      - if: drama_points >= 1
        then:
          - {ask: boost, text: Spend a Drama point so that every successful die counts two?, type: yes-no, default: no}
      - if: boost
        then: [{change: {drama-points: drama_points - 1}}]
      - let:
          outcome: task(dice, difficulty, boost, drama_points)
      - if: outcome.successes.again
        then: [{change: {drama-points: drama_points - 1}}]
      - if: wound == "Dazed"
        then: [{change: {wound: shaken_off(wound)}}]
      - result: outcome

  spend-drama:
    name: Spending Drama
    text: This spends a [[drama|Drama point]] on a wound, a roll or the scene, and keeps count.
    inputs:
      drama-points: {default: 1, min: 0, label: Drama points}
      wound: {type: wound-track, default: Wounded}
    steps:
      - if: drama_points == 0
        then: [{end: no Drama left}]
      - let: {outcome: '"spent"'}
      - choose: use
        text: What do you spend it on?
        options:
          Shake off being Dazed or Stunned:
            when: wound in ["Dazed", "Stunned"]
            do: [{change: {wound: shaken_off(wound)}}]
          Lower an injury one level:
            when: wound in ["Wounded", "Maimed", "Out"]
            do: [{change: {wound: "step(wound, -1)"}}]
          Add a detail to the scene:
            - say: Tell the table what else is there.
          Make up for a bad circumstance:
            - say: Tell the table how you get round it.
          Make every successful die of a roll count two:
            when: wound != "Out"
            do: [{let: {outcome: '"double"'}}]
          Reroll the roll that you just made:
            when: wound != "Out"
            do: [{let: {outcome: '"reroll"'}}]
      - change: {drama-points: drama_points - 1}
      - result: outcome

examples:
  across-the-rooftops:
    text: Ines runs the rooftops with Athletics 3, and rolls 2, 4 and 6. The 4 is one success and the 6 is two more.
    of: pool
    with: {dice: 3}
    dice: [2, 4, 6]
    result: 3

  seeing-stars:
    text: Ines is Dazed, so her Athletics 3 is only two dice. They show 5 and 1, and by her next roll her head has cleared.
    of: stat-roll
    with: {dice: 2, wound: Dazed}
    dice: [5, 1]
    result: 1
    values: {wound: Unhurt}

  three-dice:
    text: Three dice average two and a half successes, and hardly ever come up empty.
    of: pool
    with: {dice: 3}
    odds: {0: 1/27, 1: 1/6, 2: 11/36, 3: 7/24, 4: 11/72, 5: 1/24, 6: 1/216}
    mean: 5/2

  three-dice-with-drama:
    name: Three dice with Drama
    text: Drama cannot rescue a roll with no successes in it, but it makes a big result ordinary.
    of: pool
    with: {dice: 3, drama: yes}
    odds: {0: 1/27, 2: 2/9, 4: 4/9, 6: 8/27}
