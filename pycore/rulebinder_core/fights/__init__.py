"""Fights: who acts when, what each fighter has left, and actions that have targets. `api.py` answers the page."""
