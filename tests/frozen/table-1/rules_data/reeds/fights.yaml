catalogues:
  lurkers:
    layout: blocks
    fields: {bulk: number}
    items:
      newt: {name: Newt, bulk: 3, text: Small}
fights:
  scuffle:
    name: Scuffle
    text: In the reeds
    note: Ours
    aliases: [Brawl]
    tags: [danger]
    origin: Ours
    foes: [lurkers]
    sides: [Waders, Lurkers]
    order:
      roll: d6
      cards: runes
      phases: {Sudden: otherwise}
      by-side: no
      lowest-first: yes
      each-round: yes
    track:
      puff: {label: Puff, out-of: bulk}
      mud: {label: Mud, boxes: 3}
      temper: {options: [Calm, Cross]}
    defaults: {bulk: 2}
    down: puff == 0
    conditions:
      Soaked: {ends: end of turn, after: 2, if: d6 > 1, rule: wading}
    actions:
      Splash:
        roll: test
        with: {bonus: bulk}
        ask: {force: {default: 1, label: Force}}
        change: {target-puff: target_puff - force}
        steps: [{say: "Splash [[value:target_name]]"}]
        when: puff > 0
        targets: 2
    each-turn: [{say: Drip}]
    each-round: [{say: Ebb}]
    difficulty: join([foe.name for foe in foes])
encounters:
  newts:
    name: Newts
    text: Under a stone
    note: Ours
    aliases: [Efts]
    tags: [danger]
    origin: Ours
    foes:
      lurkers.newt: {count: 2, name: Eft, side: Lurkers, together: yes}
