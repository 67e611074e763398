"""Steps and conflicts in a player's words."""
