"""GCS's JSON sheets, of every generation. Start at `document`.

Any row        `fields` (typed access), `rows` (nesting, placeholders, odd values), `dialect`
The character  `sheet`, from `attributes` (with `arithmetic`), `traits`, `skills` and `body`
No character   `unowned` reads a template or a library, whose items have `item_notes`
Bonuses        `features` finds them; `criteria`, `selectors` and `bonuses` aim them
Equipment      `items`, from `weights`, `modes`, `notation` and `stock` (GCS's own figures)
What is ours   `additions` finds our rows by their `marks` and `seals`; `our_attacks` finds
               converted attacks, each with its `undo` record
Editing        `plan` says what the sheet must gain, and has `splice` edit the text at its `spans`
New attacks    `conversion` writes a row with its `scripts`, and `rollable` adds fixed ones. Both
               allow for GCS's bonuses with `offsets`. `reminder` watches a live sheet.

The other adapters borrow `notation`, and XML sheets are converted so that `sheet` can read them.
"""
