"""Reading and writing files of any format without losing a byte."""
