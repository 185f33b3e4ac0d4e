builders:
  character:
    name: Van Gogh character
    text: Sketch someone in broad strokes, from a [[templates|template]] or from nothing.
    summary: concept
    glance: [attributes, wound, drama-points]

    steps:
      Concept:
        rule: making-a-character
        fields:
          name: {suggest: [Ines Marlowe, Tobias Crane, Yara Quill, Old Fenwick, Sefa Dune]}
          concept: {suggest: [Runaway heir, Disgraced surgeon, Sky pirate, Travelling conjuror, Retired spy]}

      Attributes:
        rule: attributes
        text: Share 9 dice among the four. Settle these before your skills, whose prices depend on them.
        fields:
          attributes:
            each: [might, finesse, cunning, will]
            fields:
              dice: {dots: 5, default: 2, min: 1}
              sign:
                suggest: [A famous scar, An unblinking stare, A telltale swagger, A voice that carries]
                when: dice >= 3
                editable: built.attributes[item] < 3
            # A tap takes the first of these that is on offer. The second is a procedure, since it changes the sheet.
            actions: &stat-rolls
              Roll:
                when: wound not in ["Dazed", "Out"]
                ask: &bonus
                  bonus: {default: 0, help: "A die for each Talent, Sign or exploit that applies, less one for a Drawback."}
                roll: pool(item + bonus - hurt, drama_points=0)
              Roll while Dazed:
                when: wound == "Dazed"
                ask: *bonus
                run: stat-roll
                with: {dice: item + bonus - hurt}
        budgets:
          attribute-dice:
            limit: 9 - dice_given_up
            spent: sum(attributes)
        checks:
          attribute-sign: &attribute-sign
            for: attributes
            need: dice < 3 or sign
            message: "[[value: name]] [[value: dice]] needs a Sign: something about you that shows it."
            rule: signs

      Skills:
        rule: buying-skills
        text: A level costs 1 point as far as the skill's attribute, and 2 points above it.
        fields:
          skills:
            all: skills
            fields:
              level: {dots: 6}
              cost:
                formula: level + max(0, level - attributes[item.attribute])
                shown: building
              sign:
                suggest: [A well-worn glove, A medal worn with pride, Tools always to hand, A nickname]
                when: level >= 3
                editable: built.skills[item] < 3
            actions: *stat-rolls
        budgets:
          skill-points:
            limit: 15 - points_given_up
            spent: sum(skill.cost for skill in skills)
        checks:
          skill-sign: &skill-sign
            for: skills
            need: level < 3 or sign
            message: "[[value: name]] [[value: level]] needs a Sign: something about you that shows it."
            rule: signs

      Talents:
        rule: choosing-talents
        text: Take up to three. Each attribute die or skill point that you give up buys two more.
        fields:
          talents:
            from: talents
            own: yes
            random: d3
            fields:
              sign: {type: text, editable: item.typed}
          dice-given-up: {label: Attribute dice given up, min: 0, random: no}
          points-given-up: {label: Skill points given up, min: 0, random: no}
        budgets:
          talent-limit:
            label: Talents
            limit: 3 + 2 * (dice_given_up + points_given_up)
            spent: length(talents)
            spare: yes
        checks:
          talent-sign:
            for: talents
            need: sign
            message: "The Talent [[value: name]] needs a Sign."
            rule: signs

      Drawbacks:
        rule: choosing-drawbacks
        text: Take as many as you would enjoy. They cost nothing and refund nothing.
        fields:
          drawbacks:
            from: drawbacks
            own: yes
            random: d2
            fields:
              sign: {type: text, editable: item.typed}
            actions:
              It really hurt me:
                change: {drama-points: drama_points + 1}
        checks:
          drawback-sign:
            for: drawbacks
            need: sign
            message: "The Drawback [[value: name]] needs a Sign."
            rule: signs

      Passions:
        rule: passions
        text: What do you hate most, what do you dread, what brings out your best, and what do you always say?
        fields:
          passions:
            each: [rage, fear, heroic, tagline]
            fields:
              value: {type: text, required: yes, random: "passion_ideas()[item]"}
              tapped: {default: no, shown: sheet}
            actions:
              Tap for Drama:
                when: not tapped
                steps:
                  - say: Your Passion gives you a Drama point, which you must use at once.
                  # The point is lent to the procedure, and never joins those that the sheet keeps.
                  - {run: spend-drama, with: {drama-points: 1}, as: use}
                  - &the-roll-paid-for
                    if: use in ["double", "reroll"]
                    then:
                      - {ask: stat, text: What do you roll?, among: attributes + skills}
                      - {ask: bonus, text: "How many bonus dice, less any penalty?", default: 0}
                      - {run: stat-roll, with: {dice: stat + bonus - hurt, drama: use == "double"}, as: use}
                  - change: {tapped: yes}
                  - result: use

      Gear:
        rule: gear
        text: Take whatever fits.
        fields:
          gear:
            from: gear
            own: yes
            repeats: yes
            editable: yes
            random: d3
            table: yes
            fields:
              damage: {label: Damage dice, min: 0}
              armour: {min: 0, max: 3}
              kind: {options: [tool, melee, ranged, armour]}
            actions:
              Damage:
                when: damage
                roll: pool(damage + (might if kind == "melee" else 0), drama_points=0)
              Attack:
                when: damage and wound != "Out"
                roll: attack
                with:
                  dice: (skills.fighting if kind == "melee" else skills.shooting) - hurt
                  damage: damage + (might if kind == "melee" else 0)

    sheet:
      Attributes:
        show: [attributes]
        fields:
          defense: = defense(finesse)
          gap-defense: {label: Defense at a gap, formula: defense + armour, when: armour, rule: arms-and-armour}
          toughness: = toughness(might, armour)
          armour: = max([0] + [thing.armour for thing in gear])
        checks:
          attribute-sign: *attribute-sign

      Drama and wounds:
        rule: drama
        fields:
          drama-points: {label: Drama, min: 0}
          wound: wound-track
          hurt:
            label: Dice lost to wounds
            formula: 2 if wound >= wound_track.Maimed else 1 if wound in ["Dazed", "Wounded"] else 0
        checks:
          stunned:
            need: wound != "Stunned"
            message: You are Stunned, and lose your next turn.
            rule: wound-track
            warning: yes
          out:
            need: wound != "Out"
            message: You are Out. The fight goes on without you.
            rule: wound-track
            warning: yes
        actions:
          Roll with Drama:
            when: wound != "Out"
            run: attempt
            ask:
              stat: {among: attributes + skills}
              bonus: {default: 0, label: Bonus dice}
            with: {dice: stat + bonus - hurt}
          Take a blow:
            run: take-a-blow
            ask:
              gap: {default: no, label: Aimed at a gap in your armour}
            with:
              toughness: toughness(might, 0 if gap else armour)
          Spend Drama:
            steps:
              - {run: spend-drama, as: use}
              - *the-roll-paid-for
              - result: use
          Lose your turn:
            when: wound == "Stunned"
            change: {wound: shaken_off(wound)}

      Passions:
        rule: passions
        show: [passions]

      Talents and Drawbacks:
        show: [talents, drawbacks]

      Skills:
        show: [skills]
        checks:
          skill-sign: *skill-sign

      Exploits:
        rule: exploits
        fields:
          exploits:
            help: One sentence for each memorable success or failure.
            fields:
              tapped: no
            actions:
              Tap for a die:
                when: not tapped
                change: {tapped: yes}

      Gear:
        wide: yes
        show: [gear]

    advancement:
      raise-a-skill:
        rule: exploit-costs
        for: skills
        when: level < 6
        cost: exploits_needed(level + 1, no)
        pay: exploits
        change: {level: level + 1}
      raise-an-attribute:
        rule: exploit-costs
        for: attributes
        when: dice < 6
        cost: exploits_needed(dice + 1, yes)
        pay: exploits
        change: {dice: dice + 1}

    resets:
      New scene:
        fields: [passions.tapped]
        change: {wound: shaken_off(wound)}
      New game session:
        fields: [passions.tapped, exploits.tapped]
        change: {wound: shaken_off(wound)}

tables:
  passion-ideas:
    name: Ideas for Passions
    origin: supplied
    text: Roll once for each [[passions|Passion]] that you are stuck on.
    roll: d6
    columns: [Rage, Fear, Heroic, Tagline]
    rows:
      1: [Bullies, Deep water, Children in danger, Leave it to me.]
      2: [Liars, Being forgotten, A promise made, I have had worse.]
      3: [The idle rich, Small dark places, A lost cause, How hard can it be?]
      4: [Cruelty to animals, Growing old, An old debt, You first.]
      5: [Being laughed at, Fire, Anyone outnumbered, That was the plan.]
      6: [Traitors, Their own temper, Home, Not today.]

examples:
  a-crack-shot:
    text: With Finesse 2, the first two levels of Shooting 4 cost 1 point each and the other two cost 2. It also needs a Sign.
    character: character
    choices: {finesse: 2, skills: {shooting: 4}}
    of: skills.shooting.cost
    result: 6
    values: {broken: skill-sign}

  a-nimbler-crack-shot:
    text: Raise Finesse to 3, and the same Shooting 4 costs a point less.
    character: character
    choices: {finesse: 3, skills: {shooting: 4}}
    of: skills.shooting.cost
    result: 5
