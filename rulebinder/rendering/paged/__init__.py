"""A site that needs no site engine: one frame, in which a script turns the pages. Their addresses are `?_page=...`."""
