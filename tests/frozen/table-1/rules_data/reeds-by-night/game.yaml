name: Reeds by night
extends: reeds
fights:
  scuffle:
    amend: yes
    track: {puff: {out-of: bulk + 1}}
    conditions: {Chilled: end of fight}
