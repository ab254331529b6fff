"""Career sites whose true history is known, and the judge of what a tracker says of them."""
