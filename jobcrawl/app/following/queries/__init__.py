"""Who follows what, removing a source, and handing jobs over."""
