"""Makes the small network that tells a die that lies free from one that is held."""
