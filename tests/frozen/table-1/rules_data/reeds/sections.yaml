rules:
  hold: {name: Hold}
  bilge: {name: Bilge, under: hold, text: Wet}
  keel: {name: Keel, under: bilge, text: Long}
catalogues:
  stowaways:
    under: hold
    fields:
      hoard: {label: Hoard, secret: yes}
    items:
      rat: {hoard: Cheese}
