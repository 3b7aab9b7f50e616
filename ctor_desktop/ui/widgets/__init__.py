"""The theme, and the parts that the screens are made of."""
