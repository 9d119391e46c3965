"""The `edges` house rule, from "The Cutting Edge": degrees of sharpness and armor piercing."""

SUMMARY = "Sharpness and armor piercing by degrees."
