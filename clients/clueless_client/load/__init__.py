"""`clueless loadtest`: many real games at once, and how quickly a server answers them."""
