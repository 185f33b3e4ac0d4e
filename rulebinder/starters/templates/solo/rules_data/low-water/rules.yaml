rules:
  a-day:
    name: A day on the sands
    text: |
      1. Press **Walk on** on your sheet. It draws a card from [[seabed|the seabed]], and asks what you found there.
      2. If you take a risk, [[dare|dare]]. If you wonder how things stand, [[ask-the-gulls|ask the gulls]].
      3. If the day brought one of your [[errands|errands]] nearer, mark progress on it.

      When you have no breath left, make camp. You get it all back, and [[the-tide|the tide]] rises by one.

      To keep the whole story, open the **Journal**, put your walker at hand, and turn on **Recording**.
  errands:
    aliases: [progress, quest]
    text: |
      An errand is a promise that you made on shore. It has a track of six boxes, each of four ticks. Marking progress
      fills two boxes of a small errand, one of a weighty one, and half a box of a hopeless one.

      You may try to [[finish|finish]] an errand at any time.
  the-tide:
    text: |
      The tide is a clock of six segments. It rises by one for each king or joker that you draw, and each time that you
      camp. When it is full, the sea is back: try to finish each errand, and write your last entry.

mechanics:
  dare:
    text: Roll two dice and add a knack. If it goes badly, lose one breath.
    inputs: {knack: 0}
    let:
      total: 2d6 + knack
    outcomes:
      dry-shod: {when: total >= 9, text: "You do it, and turn up [[roll:finds]]."}
      wet through: {when: total >= 6, text: "You do it, but leave something behind."}
      out of your depth: {when: otherwise, text: It goes badly. Lose one breath.}
  finish:
    name: Finish an errand
    text: Roll two dice, and count those that are no higher than the errand's full boxes.
    inputs: {ticks: {default: 12, min: 0, max: 24}}
    let:
      held: count(die <= ticks / 4 for die in 2d6)
    outcomes:
      kept: {when: held == 2, text: It is done as you promised.}
      half kept: {when: held == 1, text: "It is done, but not as they hoped."}
      broken: {when: otherwise, text: It cannot be done. Write what you will tell them.}

examples:
  half-way-there:
    of: finish
    with: {ticks: 12}
    odds: {kept: 1/4, half kept: 1/2, broken: 1/4}
