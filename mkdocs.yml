site_name: Rulebinder
site_description: Tabletop rulebooks in which every die, table and character rule works, with or without a network.

plugins:
  - rulebinder: {studio: true, house-rules: true, help: manual/playing.md}

nav:
  - index.md
  - Help: manual/index.md
  - Playing a game:
      - Playing: manual/playing.md
      - Rolling at the table: manual/rolling.md
      - Finding and pinning: manual/finding.md
      - Your characters: manual/characters.md
      - Running a game: manual/running.md
      - Dice notation: manual/dice.md
      - Comparing odds: manual/odds.md
      - Installing and playing offline: manual/offline.md
  - Writing a game:
      - Tutorial: manual/tutorial.md
      - Cookbook: manual/cookbook.md
      - The studio: manual/studio.md
      - Working in files: manual/files.md
      - Rules, tables and catalogues: manual/writing.md
      - Writing a mechanic: manual/mechanics.md
      - Writing a procedure: manual/procedures.md
      - Decks: manual/decks.md
      - Generators: manual/generators.md
      - Writing a builder: manual/builders.md
      - Laying out a sheet: manual/sheets.md
      - Things that change you: manual/effects.md
      - Crews, ships and shared packs: manual/groups.md
      - Fights and encounters: manual/encounters.md
      - House rules: manual/house-rules.md
      - Games in other languages: manual/languages.md
      - Bringing a book: manual/books.md
      - Importing and exporting: manual/importing.md
  - Your site:
      - Publishing: manual/publishing.md
      - Changing the look: manual/appearance.md
  - Reference:
      - Formulas: manual/formulas.md
      - YAML reference: manual/reference.md
      - The command line: manual/commands.md
      - The character format: manual/character-format.md
      - The JSON bundle: manual/bundle.md
      - Limits: manual/limits.md
      - Speed: manual/speed.md
      - Python API and compatibility: manual/python.md
      - Architecture: manual/architecture.md
