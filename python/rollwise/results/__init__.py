"""What the analyses and simulations return, built from the plain values of the core."""
