"""Labels for many positions: batches in, the kernel, and arrays or JSON Lines out."""
