# What the studio's "New" offers: one working entry of each kind. The author's name goes on the last entry of each.
- name: Rule
  about: Text to read. Dice in it become buttons.
  yaml: |
    rules:
      new: {}
- name: Table
  about: Rows to roll on.
  yaml: |
    tables:
      new:
        rows:
          - Something small
          - Something large
          - Something old
          - Something strange
- name: Catalogue
  about: Gear, spells or monsters, to sort and filter.
  yaml: |
    catalogues:
      new:
        fields:
          price: number
        items:
          rope: {price: 5, text: Ten paces of it.}
- name: Mechanic
  about: A roll with outcomes, and its exact odds.
  yaml: |
    mechanics:
      new:
        inputs:
          bonus: 0
        let:
          total: 2d6 + bonus
        outcomes:
          success: total >= 10
          success at a cost: total >= 7
          failure: otherwise
- name: Generator
  about: A sentence or a card made of rolls.
  yaml: |
    generators:
      new:
        lines:
          Travellers: d4 + 1
          Days out: 2d6
        say: "[[value:travellers]] travellers, [[value:days_out]] days from home."
- name: Deck
  about: Cards to draw, deal and shuffle.
  yaml: |
    decks:
      new:
        cards: [The Road, The Well, The Stranger]
- name: Character builder
  about: How a character is made, and its sheet.
  yaml: |
    builders:
      new:
        steps:
          Character:
            fields:
              name: {type: text}
              scores:
                each: [Body, Mind, Heart]
                fields:
                  score: {min: 0, max: 3}
                roll: 2d6 + score
            budgets:
              points: {limit: 4, spent: sum(scores)}
        sheet:
          Health:
            show: [scores]
            fields:
              hp: {label: HP, out-of: 8}
- name: Ready-made character
  about: A character to play at once, made with your builder.
  needs: builders
  yaml: |
    characters:
      new:
        template: yes
- name: Procedure
  about: A rule of several steps, which may ask the player.
  yaml: |
    procedures:
      new:
        steps:
          - let: {found: d6}
          - {ask: again, text: Search again?, type: yes-no}
          - if: again
            then:
              - let: {found: d6}
          - result: found
- name: Rules for fights
  about: Who acts when, and what the encounter tracker counts.
  yaml: |
    fights:
      new:
        order: d20
        track:
          harm: 0
        conditions:
          Stunned: end of turn
- name: Encounter
  about: Foes that one tap puts in the encounter tracker.
  yaml: |
    catalogues:
      new-foes:
        layout: blocks
        fields:
          hit-points: number
        items:
          wolf: {hit-points: 7, text: Lean and patient.}
    encounters:
      new:
        foes:
          new-foes.wolf: d4 + 1
- name: Ladder
  about: Ratings in order, such as sizes of dice.
  yaml: |
    ladders:
      new:
        rungs: {Green: 4, Seasoned: 6, Veteran: 8}
- name: Formula
  about: A calculation that other rules use.
  yaml: |
    functions:
      new:
        inputs: [score]
        result: floor(score / 2)
- name: Worked example
  about: A roll whose result is tested at every change.
  yaml: |
    examples:
      new:
        text: The dice show 3 and 4.
        of: 2d6
        dice: [3, 4]
        result: 7
