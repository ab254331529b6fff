"""The figures, as the command line and the web show them. The keys here are public."""
