"""One file that holds all that the GM has made, to keep or to take to another table."""

LIBRARY = ("party", "foe group", "system", "deck", "portrait")
