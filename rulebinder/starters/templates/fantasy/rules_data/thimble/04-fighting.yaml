rules:
  rounds:
    aliases: [combat, initiative, turns]
    text: |
      When a fight starts, each hero makes a tricky [[check|check]] of Wits. Those who pass act before the monsters, and the rest
      after them. On your turn, move and do one thing: [[attack|attack]], [[casting|cast a spell]], or try something better.

      Every fight makes a [[noise|noise]].
  resting:
    aliases: [healing, sleep, breather]
    text: |
      For a **breather**, sit down and eat your [[gear.rations|rations]]. Roll your hit die, and get back that many hit points.

      A **night's sleep** somewhere safe brings back all of your hit points and all of your spells.

mechanics:
  attack:
    text: |
      Roll a d20. Add your [[levels|Training]], and your bonus for Brawn in melee or Grace at range. If you reach the
      target's Armour, roll your weapon's damage and add your [[classes|class's]] extra damage.

      A 1 on the die always misses. A 20 always hits, and rolls the weapon's damage twice.
    inputs:
      bonus: 1
      damage: d6
      extra: {default: 0, label: Extra damage}
      target: {default: 12, label: Target's Armour}
      edge: normal
    let:
      natural: throw(edge)
      total: natural + bonus
      hits: {formula: natural == 20 or (natural > 1 and total >= target), show: no}
      dealt:
        formula: (roll(damage) + roll(damage) if natural == 20 else roll(damage)) + extra if hits else 0
        label: Damage dealt
    outcomes:
      critical hit: {when: natural == 20, text: "Deal [[value: dealt|the doubled roll's]] damage, and tell everyone how."}
      hit: {when: hits, text: "Deal [[value: dealt|your weapon's]] damage."}
      miss: otherwise

procedures:
  take-damage:
    name: Taking damage
    aliases: [dying, death, wounds]
    text: |
      Damage comes off your hit points. Whenever it leaves you at 0, make a tricky [[check|check]] of Pluck. If you pass, you
      are **down** until you get a hit point back. If you fail, you are **swept up**, and your story is over.
    # The sheet has values with these same names, so it fills them in and takes the new `hp` back.
    inputs:
      hp: {default: 8, min: 0, label: Hit points}
      bonus-pluck: {default: 0, label: Pluck bonus}
    show: [hp]
    steps:
      - {ask: blow, text: How much damage?, min: 1, default: 3}
      - change:
          hp: max(0, hp - blow)
      - if: hp > 0
        then:
          - end: still standing
      - if: check(bonus_pluck) == "pass"
        then:
          - end: down
      - end: swept up

# This is all that the encounter tracker needs. `target_hp` is the target's `hp`, on its sheet or beside its name.
fights:
  tracking-a-fight:
    text: The tracker rolls for [[rounds|who goes first]], and takes an attack's damage off its target.
    foes: [monsters]
    sides: [Heroes, Monsters]
    order:
      phases:
        Quick heroes: side == "Heroes" and check(bonus_wits) == "pass"
        Monsters: side == "Monsters"
        Slow heroes: otherwise
    track:
      hp: {label: Hit points, out-of: hit_points}
    defaults: {bonus-wits: 0, extra: 0, level: 1}
    down: hp == 0
    conditions:
      Stuck fast:
      Asleep: end of fight
    actions:
      Attack:
        roll: attack
        with: {target: target_armour}
        change:
          target-hp: target_hp - result.dealt
        steps:
          - if: target_has_sheet and result.dealt and target_hp <= 0
            then:
              - say: "[[value:target_name]] must make the Pluck check for [[take-damage|taking damage]]."
    difficulty:
      cases:
        sum(foe.bonus for foe in foes) > 3 * sum(hero.level for hero in party): '"deadly"'
        sum(foe.bonus for foe in foes) > sum(hero.level for hero in party): '"risky"'
        otherwise: '"easy"'

examples:
  odda-lunges:
    text: |
      Odda, a doorward, lunges at a [[monsters.mouse-knight|mouse knight]] with her needle. She rolls 11 and adds +3, which reaches its
      Armour of 14. Her damage die shows 5, and her class adds 2, so she deals 7.
    of: attack
    with: {bonus: 3, damage: d8, extra: 2, target: 14}
    dice: [11, 5]
    result: hit
    values: {dealt: 7}
  fennick-falls:
    text: Fennick has 5 hit points and takes 6 damage. He rolls 11 and adds +1 for Pluck. He is down, but breathing.
    of: take-damage
    with: {hp: 5, bonus-pluck: 1, blow: 6}
    dice: [11]
    result: down
    values: {hp: 0}
