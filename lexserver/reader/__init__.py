"""Reading a text with its chunks highlighted."""
