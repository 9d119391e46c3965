"""`kit`: all that a GM sends to the players."""
