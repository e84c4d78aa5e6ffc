"""The table for Blackjack."""
