"""Playing to beat other people.

A contest is a small table of what each ending of the present turn is worth to every seat, like a
match equity table in backgammon. Each contest's module builds its table and looks standings up in
it, or works out the `steady` figures where there is none. `advice` then solves the one turn.
"""
