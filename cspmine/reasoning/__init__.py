"""Why it is true: steps, routes, repairs, rounds and grades."""
