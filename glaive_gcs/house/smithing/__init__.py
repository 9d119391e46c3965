"""The `smithing` house rule, from "Legendary Smithing". Start at `forging.plan_forging`."""
