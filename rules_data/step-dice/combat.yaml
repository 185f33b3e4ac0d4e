rules:
  ammo-dice:
    aliases: [ammunition, rate of fire, RoF, burst, automatic fire, jam]
    text: |
      To fire more than one round, add **ammo dice** to your roll. They are d6s, and you choose how many. The
      weapon's rate of fire is the most that you can take, and you must have more rounds left than dice.

      - **Each 6** is an extra hit if your base dice hit. If they miss, it still forces the target to
        [[coolness|keep their cool]] or be suppressed.
      - **The sum** of the ammo dice is the number of rounds that you spend. Without ammo dice you spend one.
      - **If you [[pushing|push]]**, each 1 on any die, base or ammo, costs the weapon 1 [[reliability|Reliability]].
        Two or more 1s also [[clear-jam|jam]] it.

      A weapon at Reliability 0 cannot be used.
    note: |
      Some sources spend one round more than the sum of the ammo dice. You can switch that on among the
      options on this game's home page.

  unit-morale:
    text: |
      A group has a morale [[grade|grade]] of its own, which starts equal to the best Command in the group. Add its die
      to your [[coolness|CUF roll]] whenever you can see or hear an ally.

  suppression:
    origin: supplied
    aliases: [suppressed, pinned]
    text: |
      When you are suppressed you drop flat or behind the nearest cover, take 1 stress and lose your next turn.
      After that turn you act as usual.

  incapacitation:
    origin: supplied
    aliases: [incapacitated, broken, out of the fight]
    text: |
      When your damage reaches your [[capacities|hit capacity]] you go down, and can only crawl and talk. When your
      stress reaches your stress capacity you freeze or flee, and can do nothing useful.

      A friend can bring you back with a roll of Medical Aid for damage, or Command for stress. Each success
      removes one point. Left alone, you recover one point after a [[time|shift]] of rest.

catalogues:
  weapon-classes:
    aliases: [close quarters, one-handed, rifle, carbine]
    text: |
      A long gun is awkward against a target in your own hex, and worse when you fire it with one hand. These
      are the [[modifiers|modifiers]] to your shot.
    fields:
      same-hex: number
      one-handed: {type: number, label: One-handed}
    items:
      rifle: {same-hex: -2, one-handed: -3}
      carbine: {same-hex: -1, one-handed: -2}
      other: {text: "Take any penalty from the book, and enter it as a modifier."}

mechanics:
  shot:
    name: A shot
    aliases: [shooting, ranged attack]
    text: |
      Roll Agility and Ranged Combat, with as many [[ammo-dice|ammo dice]] as you care to pay for. A long burst
      does not make the first hit likelier, but it makes a miss much harder to ignore:

      ![[odds: shot ammo-dice=0..3]]
    inputs:
      attribute: {type: grade, default: C}
      skill: {type: grade, default: C, optional: Untrained}
      modifier: 0
      ammo-dice: {default: 2, min: 0, max: 6}
      handling: {type: weapon-classes, default: rifle, label: Weapon}
      same-hex: {default: no, label: Target in the same hex}
      one-handed: {default: no, label: One-handed}
    let:
      net: {formula: "modifier + awkwardness(handling, same_hex, one_handed)", label: Net modifier}
      first:
        label: Base dice
        formula: "[roll(1, size) for size in base_dice(attribute, skill, net)]"
      burst: {formula: (ammo_dice)d6, label: Ammo dice}
      push: {offer: Push, when: can_push(first) or can_push(burst)}
      dice: {formula: pushed(first) if push else first, label: Base dice after the push}
      ammo: {formula: pushed(burst) if push else burst, label: Ammo dice after the push}
      sixes: {formula: count(die == 6 for die in ammo), label: 6s on ammo dice, show: yes}
      wear: {formula: ones(dice + ammo) if push else 0, label: Reliability lost}
      jam: {formula: wear >= 2, label: Jammed}
      spent: {formula: "max(1, sum(ammo) + (1 if extra_round else 0))", label: Rounds spent, show: yes}
    outcomes:
      hit:
        when: successes(dice) >= 1
        text: You hit, and hit again for each 6 on an ammo die. The target must roll [[coolness|CUF]].
      near miss:
        when: sixes >= 1
        text: You miss, but so narrowly that the target must roll [[coolness|CUF]].
      miss: otherwise

  coolness:
    name: Coolness Under Fire
    aliases: [CUF, nerve, morale]
    text: |
      Coolness Under Fire (CUF) has a [[grade|grade]] from D to A. Roll its die when you are hit, and when a shot that
      misses you shows a 6 on an [[ammo-dice|ammo die]]. If you can see or hear an ally, roll the
      [[unit-morale|unit morale]] die with it. Without a success you are [[suppression|suppressed]].

      Stay together. Alone, CUF C holds [[chance: coolness(C) == "steady"]] of the time; beside friends with
      morale B it holds [[chance: coolness(C, B) == "steady"]].
    inputs:
      cuf: {type: grade, default: C, label: CUF}
      morale: {type: grade, optional: No ally in sight or earshot, default: none, label: Unit morale}
    outcomes:
      steady: {when: "nerve(cuf, morale)", text: You keep your head.}
      suppressed: {when: otherwise, text: "You are [[suppression|suppressed]]."}

procedures:
  fire:
    name: Firing a weapon
    text: This takes [[shot|a shot]] and does the bookkeeping for rounds, Reliability and jams.
    inputs:
      attribute: {type: grade, default: C}
      skill: {type: grade, default: C, optional: Untrained}
      modifier: 0
      handling: {type: weapon-classes, default: rifle, label: Weapon}
      same-hex: {default: no, label: Target in the same hex}
      one-handed: {default: no, label: One-handed}
      rate-of-fire: {default: 3, min: 0, max: 6}
      rounds: {default: 30, min: 0, label: Rounds left}
      reliability: {default: 5, min: 0}
      jammed: no
    show: [rounds, reliability]
    steps:
      - if: jammed or reliability == 0 or rounds == 0
        then:
          - say: Nothing happens. The weapon is [[value:"jammed" if jammed else "broken" if rounds else "empty"]].
          - end: cannot fire
      - ask: ammo-dice
        text: How many ammo dice?
        type: number
        min: 0
        max: min(rate_of_fire, rounds - 1)
        default: min(2, rate_of_fire, rounds - 1)
      - let:
          attack: shot(attribute, skill, modifier, ammo_dice, handling, same_hex, one_handed)
      - change:
          rounds: max(0, rounds - attack.spent)
      - if: attack.wear
        then:
          - change:
              reliability: max(0, reliability - attack.wear)
      - if: attack.jam
        then:
          - say: The weapon jams. You must [[clear-jam|clear it]] before it will fire again.
          - change: {jammed: yes}
      - result: attack

  clear-jam:
    name: Clearing a jam
    origin: supplied
    aliases: [stoppage, malfunction]
    text: Spend your turn and roll the skill that fires the weapon. One success clears it, and you may try again every round.
    inputs:
      attribute: {type: grade, default: C}
      skill: {type: grade, default: C, optional: Untrained}
      jammed: yes
      damage: {default: 0, min: 0, label: Damage so far}
    steps:
      - if: not jammed
        then: [{end: not jammed}]
      - {run: skill-roll, as: attempt}
      - if: attempt == 0
        then: [{end: still jammed}]
      - change: {jammed: no}
      - end: cleared

  under-fire:
    name: Coming under fire
    text: This rolls [[coolness|CUF]] and, if you fail, marks you as [[suppression|suppressed]].
    inputs:
      cuf: {type: grade, default: C, label: CUF}
      morale: {type: grade, optional: No ally in sight or earshot, default: none, label: Unit morale}
      suppressed: no
      stress: {default: 0, min: 0, label: Stress so far}
    steps:
      - if: coolness(cuf, morale) == "steady"
        then: [{end: steady}]
      - change: {suppressed: yes, stress: stress + 1}
      - end: suppressed

functions:
  nerve:
    text: Rolls [[coolness|CUF]], with the morale die if there is one, and says whether it passed.
    inputs: [cuf, morale]
    result: successes([roll(1, size) for size in [cuf, morale] if size]) >= 1

  awkwardness:
    text: The penalty for a [[weapon-classes|long gun]] at close quarters or in one hand.
    inputs: [handling, same-hex, one-handed]
    result: (same_hex and handling.same_hex or 0) + (one_handed and handling.one_handed or 0)

examples:
  a-burst-that-jams:
    text: |
      Kowalski fires with two ammo dice. His base dice show 1 and 4, and his ammo dice 1 and 3. He pushes:
      the 4 becomes a 7 and the 3 becomes a 6. That is a hit and an extra hit, for seven rounds. But two 1s
      are still on the table, so his rifle loses 2 Reliability and jams.
    of: shot
    with: {ammo-dice: 2, push: yes}
    dice: [1, 4, 1, 3, 7, 6]
    result: hit
    values: {sixes: 1, spent: 7, wear: 2, jam: yes}
