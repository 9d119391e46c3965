"""The `layered-armor` house rule, from "Alternate Armor Rules"."""

SUMMARY = "PD and hard and soft DR by material, in layers."
