fights:
  firefight:
    name: Running a firefight
    text: |
      The tracker puts everyone in [[initiative|order of Body]]. Aim an [[attack|attack]], and it notes the wound and makes
      the target's Pain test. Those with the same Body act at once, so let each take a turn even if he has just been hit.
    foes: [foes]
    sides: [Squad, Allies, Enemy]
    order: body
    track:
      wounds: {type: wound-states, many: yes, default: []}
      state: {type: states-of-mind, label: State of mind}
      lost-cool: {default: 0, min: 0, label: Lose-your-cool marks}
      medicated: no
    defaults: {body: 0, cool: 0, pain-hardening: 0}
    down: out_of_action(wounds) or state == "in shock"
    conditions:
      Aiming: {rule: attack-modifiers}
      In cover: {rule: attack-modifiers, ends: end of fight}
    actions:
      Attack:
        roll: attack
        with: {target-hardening: target_pain_hardening}

catalogues:
  foes:
    name: The enemy
    origin: supplied
    text: The original lists no opponents. These are built on the same scale as a soldier.
    layout: blocks
    fields:
      accuracy: number
      body: number
      cool: number
      skill: {type: number, label: Weapon skill}
      weapon: gear
      pain-hardening: number
    items:
      guerrilla: {accuracy: 0, body: 0, cool: 0, skill: 0, weapon: ak-47, pain-hardening: 0, text: A farmer by day. He fires once and is gone.}
      regular: {accuracy: +2, body: +2, cool: +2, skill: +2, weapon: ak-47, pain-hardening: 1, text: He has walked a long way to be here.}
      marksman: {accuracy: +4, body: -2, cool: +2, skill: +2, weapon: sniper-rifle, pain-hardening: 0, text: She waits for the man with the radio.}

encounters:
  trail-ambush:
    name: Ambush on the trail
    origin: supplied
    text: The first shot comes from behind, once the point man has passed.
    foes:
      foes.guerrilla: d4 + 1
      foes.marksman: 1
