"""Makes the files in hardware/ that follow from others. Run it with `make hardware`."""
