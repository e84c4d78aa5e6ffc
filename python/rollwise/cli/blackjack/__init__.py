"""Blackjack in a terminal."""
