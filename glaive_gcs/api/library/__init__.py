"""Building a library from its sources, and adding a design to one."""
