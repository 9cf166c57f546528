"""The Ray actors, and what runs inside them."""
