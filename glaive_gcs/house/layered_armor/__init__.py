"""The `layered-armor` house rule, from "Alternate Armor Rules"."""
