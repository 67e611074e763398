"""Results as terminal text, pictures and printable sheets."""
