"""Makes the reader's two networks from rendered pictures alone. Run it with `make model`."""
