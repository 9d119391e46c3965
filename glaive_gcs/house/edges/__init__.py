"""The `edges` house rule, from "The Cutting Edge": degrees of sharpness and armor piercing."""
