"""What a mix is: its columns, their units, its arithmetic, and the laws of its properties."""
