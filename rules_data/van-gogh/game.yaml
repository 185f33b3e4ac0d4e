name: Van Gogh
summary: A universal system for painting in broad strokes. A handful of d6, some Passions and a little Drama.
authors: [Wooden Pencils Studio]
url: https://woodenpencilsketches.blogspot.com
text: |
  Van Gogh runs any setting with as few numbers as it can. Nothing has a prerequisite, so you give an NPC a stat
  only when you must roll it: a guard can be "Notice 2, Fighting 3" and never anything more. [[pool|Roll some dice]], count the good ones,
  and get on with the story.

  This is an unofficial restatement of *Van Gogh*, by [Wooden Pencils Studio](https://woodenpencilsketches.blogspot.com).
  Its influences are West End Games' *Star Wars*, *Savage Worlds* and *Unknown Armies*.

contents:
  Rolling: [pool, stat-roll, task, contest, drama, attempt, spend-drama, scale]
  Making a character:
    - making-a-character
    - templates
    - attributes
    - buying-skills
    - a-crack-shot
    - a-nimbler-crack-shot
    - skills
    - choosing-talents
    - choosing-drawbacks
    - passions
    - passion-ideas
    - signs
    - bonus-dice
    - talents
    - drawbacks
    - character
  Templates: [wizard, rocketeer, bounty-hunter, lizardman]
  Fighting: [arms-and-armour, defense-and-toughness, attack, wound-track, take-a-blow, gear, fight, foes]
  Experience: [exploits, exploit-costs]
