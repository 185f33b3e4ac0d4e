# A sheet that a party shares.
builders:
  punt:
    name: Punt
    steps:
      Punt:
        fields:
          draught: {default: 1, label: Draught}
  punter:
    group: punt
    steps:
      Punter:
        fields:
          reach: = punt.draught + 1
