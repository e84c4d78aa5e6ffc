"""The table for the dice games."""
