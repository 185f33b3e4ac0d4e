fights:
  firefight:
    name: Running a firefight
    text: |
      The tracker rolls [[initiative|initiative]] for every round. Drag the fighters to change the order within a phase, or to let
      hostile NPCs go before friendly ones.
    note: A hit does the weapon's damage once, and once more for each 6 on an ammo die. Apply armour and critical hits from the book.
    foes: [foes]
    sides: [Party, Friendly, Hostile]
    order:
      each-round: yes
      phases:
        Ready: has_sheet and nerve(cuf, morale)
        Friendly NPCs: not has_sheet and side != "Hostile"
        Hostile NPCs: not has_sheet
        Hesitant: otherwise
    track:
      damage: {boxes: hit_capacity}
      stress: {boxes: stress_capacity}
      suppressed: no
    defaults:
      hit-capacity: capacity(strength, agility)
      stress-capacity: capacity(intelligence, empathy)
      morale: none
      cuf: C
    down: damage >= hit_capacity or stress >= stress_capacity
    conditions:
      In cover: end of fight
    actions:
      Fire:
        roll: fire
        steps:
          - if: result == "hit"
            then:
              - change:
                  target-damage: target_damage + (item.damage or 1) * (1 + result.attack.sixes)
          - if: result in ["hit", "near miss"]
            then:
              - run: under-fire
                with: {cuf: target_cuf, morale: target_morale, suppressed: target_suppressed, stress: target_stress}

catalogues:
  foes:
    name: People with guns
    origin: supplied
    text: The house rules list no opponents. These are ours, so that a fight can be tried out.
    layout: blocks
    fields:
      attribute: {type: grade, label: Agility}
      skill: {type: grade, label: Ranged Combat}
      cuf: {type: grade, label: CUF}
      hit-capacity: number
      stress-capacity: number
      handling: {type: weapon-classes, label: Weapon}
      damage: {type: number, label: Weapon damage}
      rate-of-fire: number
    items:
      marauder: {attribute: C, skill: D, cuf: D, hit-capacity: 4, stress-capacity: 3, handling: carbine, damage: 2, rate-of-fire: 4, text: Hungry enough to try it.}
      deserter: {attribute: C, skill: C, cuf: C, hit-capacity: 4, stress-capacity: 4, handling: rifle, damage: 2, rate-of-fire: 4, text: He still keeps his rifle clean.}
      gunner: {attribute: B, skill: C, cuf: B, hit-capacity: 5, stress-capacity: 5, handling: machine-gun, damage: 3, rate-of-fire: 6, text: The reason that the toll gets paid.}

encounters:
  toll-at-the-bridge:
    origin: supplied
    text: A cart lies across the road, and somebody wants half of your fuel.
    foes:
      foes.marauder: {count: d3 + 1, together: yes}
      foes.gunner: 1
