rules:
  arms-and-armour:
    aliases: [armor, weapons, damage]
    text: |
      Most melee weapons deal damage with a pool of **Might + 1** dice.

      Armour is light (+1), medium (+2) or heavy (+3). It normally adds to your [[defense-and-toughness|Toughness]]. Against an
      attack that is aimed at a gap in it, it adds to your Defense instead.

  defense-and-toughness:
    name: Defense and Toughness
    origin: supplied
    aliases: [defence]
    text: |
      **Defense** is the difficulty of hitting you: 1, plus half your Finesse rounded down. **Toughness** is the difficulty of
      hurting you: 1, plus half your Might rounded down, plus your armour.

      An average, unarmoured person has Defense [[value: defense(2)]] and Toughness [[value: toughness(2, 0)]].

ladders:
  wound-track:
    name: The wound track
    origin: supplied
    aliases: [injury, Dazed, Stunned, healing]
    text: |
      Damage that matches your Toughness moves you one level along this track, and each further success moves you one more.

      **Dazed** costs you a die on your next roll, and **Stunned** costs you your next turn. Once you have paid, or when
      the scene ends, you are Unhurt again. **Wounded** costs a die on every roll of a stat and **Maimed** costs two. None of them
      takes away damage dice. When you are **Out**, the fight goes on without you.
      A day's rest and a Healing roll at difficulty 2 take you back one level.
    rungs: [Unhurt, Dazed, Stunned, Wounded, Maimed, Out]

mechanics:
  attack:
    name: Attacking
    origin: supplied
    text: |
      Roll Fighting or Shooting against the target's Defense. If you hit, roll your damage dice against their Toughness,
      with one more die for each success that you had to spare. The result moves them along [[wound-track|the wound track]].
    inputs:
      dice: {default: 3, label: Fighting or Shooting}
      damage: {default: 3, min: 1, label: Damage dice}
      their-finesse: {default: 2, min: 1, max: 6, label: Their Finesse}
      their-might: {default: 2, min: 1, max: 6, label: Their Might}
      their-armour: {default: 0, min: 0, max: 3}
      gap: {default: no, label: Aim at a gap in the armour}
      drama-points: {default: 1, min: 0, label: Drama left for a reroll}
    let:
      to-hit: pool(dice, drama_points=drama_points)
      needed: defense(their_finesse) + (their_armour if gap else 0)
      spare: to_hit - needed
      hit: spare >= 0
      to-hurt: {formula: "toughness(their_might, 0 if gap else their_armour)", label: Damage must reach}
    result: harm(damage + spare, to_hurt) if hit else 0
    unit: wound levels

procedures:
  take-a-blow:
    name: Taking a blow
    origin: supplied
    text: Use this when you have been hit. It rolls the damage, and lets you spend [[drama|Drama]] to soften it.
    inputs:
      damage: {default: 3, min: 1, label: Damage dice}
      toughness: {default: 2, min: 1}
      wound: {type: wound-track}
      drama-points: {default: 1, min: 0, label: Drama points}
    show: [wound, drama-points]
    steps:
      - let:
          levels: harm(damage, toughness)
      - if: levels == 0
        then:
          - say: You shrug it off.
          - result: wound.name
      - change:
          wound: step(wound, levels)
      - if: drama_points >= 1
        then:
          - say: You are [[value:wound.name]].
          - {ask: soften, text: Spend a Drama point to lower that by one level?, type: yes-no, default: no}
          - if: soften
            then:
              - change: {wound: "step(wound, -1)", drama-points: drama_points - 1}
      - result: wound.name

functions:
  defense:
    origin: supplied
    text: The [[defense-and-toughness|difficulty of hitting]] someone.
    inputs: [finesse]
    result: 1 + floor(finesse / 2)

  toughness:
    origin: supplied
    text: The [[defense-and-toughness|difficulty of hurting]] someone.
    inputs: [might, armour]
    result: 1 + floor(might / 2) + armour

  shaken-off:
    origin: supplied
    text: What is left of [[wound-track|a wound]] once being Dazed or Stunned has passed.
    inputs: [wound]
    result: '"Unhurt" if wound in ["Dazed", "Stunned"] else wound'

  harm:
    origin: supplied
    text: Rolls damage, and gives the levels that it moves someone along [[wound-track|the wound track]].
    inputs: [dice, difficulty]
    result: max(0, pool(dice, drama_points=0) - difficulty + 1)

catalogues:
  gear:
    origin: supplied
    aliases: [equipment]
    text: Take whatever suits your character. A melee weapon's damage dice are added to your Might, and a ranged weapon's stand alone.
    fields:
      kind: {options: [melee, ranged, armour, tool]}
      damage: {type: number, label: Damage dice}
      armour: number
    items:
      knife: {kind: melee, damage: +1}
      sword: {kind: melee, damage: +1}
      spear: {kind: melee, damage: +1}
      staff: {kind: melee, damage: +1}
      great-axe: {kind: melee, damage: +2, text: Needs both hands.}
      bow: {kind: ranged, damage: 3}
      pistol: {kind: ranged, damage: 3}
      rifle: {kind: ranged, damage: 4}
      ray-gun: {kind: ranged, damage: 4}
      leather-jacket: {kind: armour, armour: +1, text: Light armour.}
      mail-shirt: {kind: armour, armour: +2, text: Medium armour.}
      plate: {name: Plate armour, kind: armour, armour: +3, text: Heavy armour.}
      manacles: {kind: tool}
      rocket-pack: {kind: tool, text: Flown with Piloting.}
      rope-and-grapnel: {kind: tool}
      spellbook: {kind: tool}
