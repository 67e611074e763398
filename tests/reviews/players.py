"""Made-up games, for the tests and the benchmark."""

import cspmine


def played(size, index, *, careless=0.05, lucky=True):
    """A game by a player who flags, chords, and now and then guesses without need. A `lucky` one never hits a mine."""
    game = cspmine.Game(size, mode="classic", seed="players", index=index)
    source, analyzer = cspmine.RandomSource("players", index=index), cspmine.Analyzer()
    grid, clock = game.position.grid, iter(range(0, 10**7, 10))

    def act(kind, cell):
        for _ in range(3 + source.below(20)):
            now = next(clock)
        game.play(cspmine.Action(kind, cell, now / 1000))

    game.reveal(grid.cell(source.below(grid.size)), seconds=next(clock))
    last = game.board.start
    while not (game.won or game.lost):
        position = game.position
        forced = analyzer.forced_cells(position.without_flags())
        safe, guessing = forced.safe - position.flags, source.below(1000) < 1000 * careless
        choices = safe
        if guessing or not safe:
            choices = position.covered - (game.board.layout if lucky else forced.mined if safe else set())
        last = min(choices, key=lambda cell: (max(abs(cell[0] - last[0]), abs(cell[1] - last[1])), cell))
        known = forced.mined | (game.board.layout if guessing and lucky else set())
        chords = [
            clue
            for clue in grid.neighbours(last)
            if position[clue] == str(len(known.intersection(grid.neighbours(clue))))
        ]
        if chords and source.below(2):
            for mine in sorted(known.intersection(grid.neighbours(chords[0])) - position.flags):
                act("flag", mine)
            act("chord", chords[0])
        if game.position[last] == "?" and not game.lost:
            act("open", last)
    return game.replay
