fights:
  fight:
    name: Running a fight
    origin: supplied
    text: |
      The heroes go first, and then their foes. Aim an [[attack|attack]], and the tracker moves the target along
      [[wound-track|the wound track]]. To soften a blow with Drama, step it back on the sheet.
    foes: [foes]
    sides: [Heroes, Allies, Foes]
    order: {by-side: yes}
    track:
      wound: {type: wound-track}
    defaults: {finesse: 2, might: 2, armour: 0, drama-points: 0}
    down: wound == "Out"
    each-turn:
      - if: wound == "Stunned"
        then:
          - say: This turn is lost.
          - change: {wound: shaken_off(wound)}
    actions:
      Attack:
        roll: attack
        when: wound != "Out"
        with: {their-finesse: target_finesse, their-might: target_might, their-armour: target_armour}
        change:
          target-wound: step(target_wound, result)
          drama-points: drama_points - result.to_hit.again

catalogues:
  foes:
    origin: supplied
    text: An NPC has only the stats that come up. These have what a fight needs.
    layout: blocks
    fields:
      dice: {type: number, label: Fighting or Shooting}
      damage: {type: number, label: Damage dice}
      finesse: number
      might: number
      armour: number
    items:
      guard: {dice: 3, damage: 3, finesse: 2, might: 2, armour: 1, text: Paid by the hour.}
      duellist: {dice: 5, damage: 3, finesse: 4, might: 2, armour: 0, text: She would like an audience.}
      brass-ape: {dice: 3, damage: 6, finesse: 1, might: 5, armour: 2, text: Somebody has lost its key.}
