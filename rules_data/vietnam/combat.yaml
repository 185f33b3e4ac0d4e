rules:
  initiative:
    aliases: [turn order]
    text: Nobody rolls for initiative. Act in order of Body, highest first. Those with the same Body act at the same moment.

  attack-modifiers:
    origin: supplied
    aliases: [cover, range, aiming]
    text: |
      Add together all that apply to your [[attack|attack]].

      | Circumstance | Modifier |
      |---|---|
      | You spent your last action aiming | +2 |
      | The target is within 10 feet | +2 |
      | The target is partly behind cover | −2 |
      | Only a head or an arm shows | −4 |
      | You are running, or the target is | −2 |
      | Long range, or bad light | −2 |
    note: The −2 and −4 for cover are the author's. The rest are ours.

procedures:
  attack:
    name: Attacking
    aliases: [shooting, to hit, melee]
    text: |
      Make a [[check|check]] of Accuracy + your weapon's skill, with any [[attack-modifiers|modifiers]]. Any success hits. Then
      make a second check for [[damage|damage]], and the target tests against the pain.

      Shock stops far more people than bullets do:

      ![[odds: attack accuracy=0,2,4]]
    inputs:
      accuracy: 0
      skill: 2
      modifier: 0
      weapon: {type: gear, where: item.kind == "weapon", default: m16}
      body: {default: 0, help: Only counts for a muscle-powered weapon.}
      target-cool: {default: 0, label: Target's Cool}
      target-hardening: {default: 0, min: 0, label: Target's Pain hardening marks}
      target-lost-cool: {default: 0, min: 0, label: Target's lose-your-cool marks}
      target-state: {type: states-of-mind, label: Target's state of mind}
      target-wounds: {type: wound-states, many: yes, default: [], label: Target's wounds}
      target-medicated: {default: no, label: The target is medicated}
    steps:
      - if: degree(accuracy + skill + modifier) == "failure"
        then: [{end: missed}]
      - say: A hit. From here on, "you" means the target.
      - run: take-a-hit
        with:
          weapon-damage: weapon.damage + (body if weapon.muscle else 0)
          cool: target_cool
          pain-hardening: target_hardening
          lost-cool: target_lost_cool
          state: target_state
          wounds: target_wounds
          medicated: target_medicated
        as: outcome
      - result: outcome

  take-a-hit:
    name: Taking a hit
    text: Use this when you are the one who is hit. It rolls the [[damage|damage]], notes the wound and makes your Pain test.
    inputs:
      weapon-damage: {default: 0, label: Damage modifier}
      cool: 0
      pain-hardening: {default: 0, min: 0, label: Pain hardening marks}
      lost-cool: {default: 0, min: 0, label: Lose-your-cool marks}
      state: {type: states-of-mind, label: State of mind}
      wounds: {type: wound-states, many: yes, default: []}
      medicated: {default: no, label: Medication cancels the pain}
    steps:
      - let: {hit: damage(weapon_damage)}
      - if: hit == "out of action"
        then:
          - change: {wounds: 'wounds + ["quickly dying"]'}
          - result: hit
      - if: hit == "wounded"
        then:
          - change: {wounds: 'wounds + ["fresh"]'}
      - {run: stress-test, with: {axis: '"Pain"', severity: hit.pain_test}}
      - if: state == "in shock"
        then: [{end: in shock}]
      - result: hit

tables:
  damage:
    aliases: [graze, hit]
    text: |
      Make a [[check|check]] with the [[gear|weapon's]] damage modifier, and add Body if the weapon is driven by muscle. Anyone who is
      grazed or wounded makes a [[stress-test|Pain test]] at once. Anyone who is out of action is quickly dying.
    inputs:
      modifier: {default: 0, label: Damage modifier}
    roll: degree(modifier)
    heading: Check
    columns: [Target is, Pain test]
    rows:
      failure: [grazed, +2]
      success: [wounded, -2]
      good success: [wounded, -4]
      great success: [out of action, —]

catalogues:
  gear:
    name: Weapons and kit
    origin: supplied
    aliases: [equipment, guns]
    text: A weapon's modifier goes on the [[damage|damage]] check. Add your Body as well if it is muscle-powered.
    fields:
      kind: {options: [weapon, kit]}
      skill: skills
      damage: number
      muscle: {type: yes-no, label: Muscle-powered}
    items:
      m16: {name: M16 rifle, kind: weapon, skill: rifle, damage: 0}
      m14: {name: M14 rifle, kind: weapon, skill: rifle, damage: +2}
      ak-47: {name: AK-47, kind: weapon, skill: rifle, damage: 0}
      sniper-rifle: {kind: weapon, skill: rifle, damage: +2, text: Ignores the penalty for long range when you aim.}
      shotgun: {kind: weapon, skill: rifle, damage: +4, text: Useless beyond a stone's throw.}
      m60: {name: M60 machine gun, kind: weapon, skill: machine-gun, damage: +2}
      pistol: {name: M1911 pistol, kind: weapon, skill: pistol, damage: -2}
      grenade: {kind: weapon, skill: grenades, damage: +2, text: Roll damage for everyone near the blast.}
      m79: {name: M79 grenade launcher, kind: weapon, skill: grenades, damage: +2, text: Roll damage for everyone near the blast.}
      bayonet: {kind: weapon, skill: close-combat, damage: 0, muscle: yes}
      machete: {kind: weapon, skill: close-combat, damage: 0, muscle: yes}
      knife: {kind: weapon, skill: close-combat, damage: -2, muscle: yes}
      fists: {kind: weapon, skill: close-combat, damage: -6, muscle: yes}
      aid-bag: {kind: kit, skill: medicine, text: "Dressings, plasma and instruments."}
      morphine: {kind: kit, text: "One dose of [[medication|medication]]."}
      radio: {name: PRC-25 radio, kind: kit, skill: radio, text: Your only way to call a medevac.}
      map-and-compass: {kind: kit, skill: navigation}
      flashlight: {kind: kit}
      smoke-grenade: {kind: kit}

examples:
  one-shot-is-rarely-enough:
    text: |
      A marksman at +6 almost always hits. But with a damage modifier of 0 his damage check needs a critical to put
      anyone out of action, so this is his chance of doing it with one shot.
    of: attack
    with: {accuracy: 4, skill: 2, weapon: m16}
    odds: {out of action: 47/5000}
