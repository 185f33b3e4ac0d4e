def words(element):
    return " ".join(element.text.split())


WEATHER = """
tables:
  weather:
    roll: 2d6
    rows: {2: Storm, 3-9: Clear, 10+: Fog}
"""


def test_an_entry_embedded_in_its_own_chapter_is_printed_once(read):
    page = read(WEATHER + "rules:\n  travel:\n    text: 'Roll. ![[weather]] Go on.'")
    assert len(page.select("rb-table")) == 1
    assert page.select_one("#travel #weather rb-table")


def test_an_embed_from_another_chapter_has_no_id_and_links_home(read):
    page = read("rules:\n  travel:\n    text: '![[weather]]'", **{"marsh/sky.yaml": WEATHER})
    embed = page.select_one(".rb-embed")
    assert not embed.has_attr("id")
    assert embed.h3.a["href"] == "/marsh/sky/#weather"


def test_badges_and_notes(read):
    page = read("rules:\n  a: {text: x, origin: supplied, status: playtest, note: We *read* it so.}")
    assert [badge.text for badge in page.select(".rb-badge")] == ["playtest", "not from the original"]
    assert words(page.select_one(".rb-note")) == "Note We read it so."


def test_an_entry_lists_what_mentions_it(read):
    page = read("rules:\n  a: {name: Aim, text: 'See [[b]].'}\n  b: {text: x}")
    assert [link.text for link in page.select("#b .rb-referrers a")] == ["Aim"]


def test_a_catalogue_shows_values_as_typed_and_carries_them_for_sorting(read):
    page = read("""
        catalogues:
          gear:
            fields: {price: {type: number, unit: gp}, damage: dice}
            items:
              sword: {price: "1,000 gp", damage: d8}
              rope: {price: 2}
    """)
    cells = page.select("td[data-field=price]")
    assert [(words(cell), cell["data-value"]) for cell in cells] == [("1,000 gp", "1000"), ("2 gp", "2")]
    assert page.find(id="gear.sword").select_one(".rb-dice")["data-roll"] == "d8"


CHECK = """
mechanics:
  check:
    inputs: {skill-bonus: 0}
    let: {total: 2d6 + skill_bonus}
    outcomes:
      hit: {when: total >= 7, text: You strike.}
      miss: otherwise
"""


def test_a_mechanic_says_how_it_works(read):
    page = read(CHECK)
    assert words(page.select_one(".rb-working")) == (
        "How it works You set skill bonus. Total is 2d6 + skill bonus. "
        "The outcome is the first of these that holds: Hit if total ≥ 7. Miss, otherwise."
    )
    assert page.select_one(".rb-outcomes dd").text == "You strike."


def test_an_example_is_told_with_its_dice(read):
    page = read(CHECK + "examples:\n  luck: {of: check, with: {skill-bonus: 1}, dice: [2, 4], result: hit}")
    assert words(page.select_one(".rb-worked")) == "Check, with Skill bonus 1. The dice show 2 4. The result is hit."


def test_a_procedure_is_outlined(read):
    page = read("""
        procedures:
          climb:
            steps:
              - let: {height: 0}
              - while: height < 3
                limit: 5
                do:
                  - let: {height: height + d2}
              - say: You reach [[value:height]].
              - end: up
    """)
    assert words(page.select_one(".rb-steps")) == (
        "Height is 0. As long as height < 3, up to 5 times: Height is height + d2. You reach height. It ends: up."
    )


def test_a_step_that_rolls_another_entry_is_told_in_words(read):
    page = read("""
        mechanics:
          pool: {name: Rolling a pool, text: Roll., inputs: {dice: 1, edge: 0, luck: 0}, result: dice + edge + luck}
        procedures:
          try:
            inputs: {dice: 2}
            steps:
              - let: {hits: "pool(dice, max(1, 2), luck=0)", both: pool(1) + pool(2)}
              - result: hits
            unit: hits
    """)
    assert words(page.select_one("#try .rb-steps")) == (
        "Hits is the result of Rolling a pool with dice, edge = max(1, 2) and luck = 0. Both is pool(1) + pool(2). "
        "The result is the number of hits."
    )


def test_a_ready_made_character_is_printed_as_its_sheet_shows_it(read):
    page = read("""
        builders:
          scout:
            steps:
              body:
                fields:
                  might: {type: number, default: 0}
                  wits: {type: number, default: 0}
                  load: {formula: might * 5}
        characters:
          wren: {choices: {might: 2}}
    """)
    assert words(page.select_one("#wren dd")) == "Might 2; Wits 0; Load 10"


def test_a_gamebooks_sections_are_outlined_by_name(read):
    page = read("""
        procedures:
          raid:
            sections:
              1: [{go: 2}]
              2: {name: The gate, steps: [{end: inside}]}
    """)
    assert words(page.select_one(".rb-working")).endswith("Go to 2 · The gate. 2 · The gate It ends: inside.")


def test_a_stat_block_gives_the_list_within_a_row(read):
    page = read("""
        builders:
          scout:
            steps:
              Lore:
                fields:
                  crafts:
                    suggest: [Boats]
                    fields:
                      knacks: {each: [punt, sail], default: 2}
        characters:
          ada:
            choices: {crafts: {Boats: {knacks: {sail: 3}}}}
    """)
    assert "Boats (Punt 2, Sail 3)" in " ".join(page.find(id="ada").text.split())
