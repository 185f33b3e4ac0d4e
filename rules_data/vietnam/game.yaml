name: The Vietnam Game
summary: Horror role-playing. You are new to the war, and the enemy is not the worst thing in the jungle.
authors: ['Michael "Epoch" Sullivan']
url: https://www.scribd.com/document/536944188
text: |
  You are a US infantryman, new in the country. You cannot see ten feet into the jungle, the enemy knows it far better
  than you do, and the men beside you are as frightened as you are. Then you begin to notice things that the war does
  not explain.

  One [[check|roll of two dice]] settles everything, from a rifle shot to whether you can make your legs move.

  This is an unofficial restatement of *The Vietnam Game*, written by Michael "Epoch" Sullivan in 2001
  ([a copy of the original](https://www.scribd.com/document/536944188)). He credits *Unknown Armies* as the inspiration for its stress rules.

contents:
  The check: [check, reading-the-tables]
  Making a soldier:
    - attributes
    - minor-traits
    - skill-levels
    - boot-camp
    - civilian-skills
    - starting-hardening
    - who-are-you
    - veterans
    - skills
    - character
    - sniper
    - the-sniper-adds-up
  Combat: [initiative, attack, attack-modifiers, damage, take-a-hit, gear, firefight, foes, trail-ambush]
  Wounds:
    - wound-states
    - wound-check
    - assess-wounds
    - wound-pain
    - exertion
    - treatment
    - treat-wound
    - treat-wounds
    - medication
  Hiding and searching: [hiding, search, spray, sprayed, jungle-modifiers]
  Stress: [stress, severities, reaction, stress-test, states-of-mind, losing-your-cool, hardening, time-in-combat]
