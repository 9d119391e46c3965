"""Planning an item at the forge, and the item that comes of it."""
