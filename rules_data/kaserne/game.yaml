name: Kaserne on the Borderlands
summary: "House rules for a Twilight: 2000 campaign in Poland: quick characters, new specialties, stealth and living off the land."
authors: [libellus.de-fenestra.com]
url: https://libellus.de-fenestra.com
extends: step-dice
text: |
  These house rules sit on top of [[step-dice/check|Step Dice]], the dice rules of *Twilight: 2000*, 4th edition.
  The base rules are included here with the changes already made, so this is the only one of the two that you need open at the table.

  This is an unofficial restatement of house rules from the blog
  [libellus.de-fenestra.com](https://libellus.de-fenestra.com). Its infiltration rules are adapted from
  *Spectre Operations*, 3rd edition.

contents:
  Rolling the dice: []
  Making a character:
    - welcome
    - starting-attributes
    - starting-skills
    - starting-specialties
    - starting-cuf
    - shared-xp
    - character
    - pregens
    - the-sergeant
    - the-medic
    - the-poacher
    - the-mechanic
  Characters: []
  Specialties at work:
    - specialties
    - plan-a-battle
    - rally
    - lead-insurgents
    - recall-folklore
    - tell-a-story
    - examine-a-body
    - pharmacy
    - jury-rigging
    - forecast
    - check-the-pack
  Combat: [initiative, cuf-change, machine-guns, the-same-burst-from-a-machine-gun, bullpups, vehicle-command, firefight, foes, toll-at-the-bridge]
  Stealth and patrols: [infiltration, awareness, awareness-levels, patrol]
  Living off the land: [hunting, gather-herbs, herbal-medicine, mass-cooking]
  Vehicles and supplies: []
  Gear: [gear]
