openapi: 3.0.3
# Edit the prose, the answers' schemas and the examples' requests here, then run `make docs`.
# That writes every parameter, bound, default and example answer from the code (see tools/spec).
info:
  title: shutbox
  version: 1.2.0
  license: {name: MIT}
  description: |
    Exact best moves and odds for the dice game Shut the Box: 864 variants, and house rules.

    A turn starts with tiles 1 to `board` open. The player throws, shuts open tiles that fit the
    throw, and throws again. A throw that can be played must be played. The turn ends on a throw
    that cannot, and the open tiles are scored, or when none is left, which scores 0. Lower is
    better.

    **Asking.** Give the rules as `variant`, or as any of `board`, `one_die`, `moves`, `scoring` and
    the house rules `dice_set`, `one_die_limit`, `operations` and `rows`; the position as exactly
    one of `open`, `shut` and `mask`; and the throw as `roll`, `dice` or both. A house rule at its
    default, or with no effect, counts as left out. Defaults are given in prose, because a client
    that sent them all would contradict `variant`, `target` and `strategy`.

    **Two rows.** With `rows=2`, back tile `board` + 1 - t stands behind front tile t, and can be
    shut once that is shut, even in the same move. Parameters and fields speak of the front row.
    Their twins that begin with `back_` speak of the back row, and come only with two rows.

    **Power-ups.** `power_ups` gives a player up to six, afresh for each turn: see `PowerUp`. A
    position then needs `held`, which is those still unspent; a default position holds them all. A
    move is its `tiles` and what it `spends`. One that spends is left out if a free move shuts the
    same tiles, and the turn ends only when there is no move of any kind. Fields such as `held`,
    `spends` and `keeps` come only in such a game.

    **Spellings.** The schemas give the plain form of each value, and others get the same answer:
    names in any case and with hyphens for underscores; numbers as `" 8 "`, `"8"` or `8.0`; lists
    with commas, spaces, semicolons or plus signs, in brackets, as a lone number, or as a repeated
    key (`open=1&open=2`, `open[]=1`); booleans as the text `1`, `0`, `yes`, `no`, `on` or `off`;
    `power_ups` and `held` as in `HeldText`, though `all` is only for `held`.
    In a body, `null` is the same as leaving a parameter out. Any other repeated parameter is
    refused, and so is an unknown one. The cache buster `_` is ignored.

    **Answers.** Tiles are ascending arrays and probabilities run from 0 to 1. A one-player figure
    is the float nearest to its exact value, and `exact=true` adds the fractions. The figures of
    contests and of `/bot` are good to 1e-9. Later releases may add fields.

    **Errors** are RFC 9457 problems. 400 means that a value is wrong in itself: the schemas here
    reject it, or it is one of those that `BadRequest` lists. Above all, the schemas have room for
    the largest dice, and a `board`, tile, `roll` or `dice` beyond what `dice_set` allows (for
    2d6: 12, and two faces up to 6) is a 400 though they accept it. 422 means that the values have
    no answer together; each operation lists its causes. An unknown path gets 404, and an unknown
    method gets 405 with `Allow`. 500 means that a table file is damaged. The HTTP server itself answers, in HTML, a request that is not
    valid HTTP (400), a request line over 4,094 bytes (414), and over 100 headers or one over
    8,190 bytes (431).

    **Limits.** A body may have 1 MiB (12 MiB for `/evaluate`) and must arrive within 10 seconds.
    JSON may be UTF-8 or UTF-16, with or without a byte-order mark. A value other than `payouts` may
    have 400 characters, and a list 24 items. Heavy requests wait in a bounded queue, and past it
    get 503 with `Retry-After`.

    **HTTP.** Any origin may call everything. HEAD mirrors GET. Answers to GET carry `ETag` and
    `Cache-Control`; `If-None-Match` gets 304, and a failed `If-Match` 412. `Accept: text/csv`
    selects CSV where `format` exists and is left out, and `Accept` is ignored elsewhere. Bodies
    from 1,400 bytes are compressed if `Accept-Encoding` allows gzip.
servers:
  - url: /
security: []
tags:
  - name: play
    description: Hints, odds, reviews and computer players for one player.
  - {name: contests, description: Playing to beat other people.}
  - {name: variants, description: The games and their tables.}
  - name: service
    description: Health, metrics, this document and the web pages.

paths:
  /best-move:
    get:
      operationId: getBestMove
      tags: [play]
      summary: The best move for a throw
      description: |
        Ranks every legal move. Having none is an ordinary answer with `turn_over`, and so is a box
        that is already shut.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/Objective'
        - $ref: '#/components/parameters/Target'
        - $ref: '#/components/parameters/Exact'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Payouts'
        - name: explain
          in: query
          description: Also say why the best move beats each other one, with any working. Default
            `false`.
          schema: {type: boolean}
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: The legal moves, best first.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/BestMove'}
              examples:
                hint:
                  summary: GET /best-move?open=1,3,5,8&roll=8
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 3, 5, 8]
                    score: 17
                    objective: shut
                    roll: 8
                    turn_over: false
                    best:
                      tiles: [8]
                      leaves: [1, 3, 5]
                      next_dice_count: 2
                      optimal: true
                      shut_probability: 0.20833333333333334
                      expected_score: 4.557098765432099
                      loss: 0.0
                    moves:
                      - tiles: [8]
                        leaves: [1, 3, 5]
                        next_dice_count: 2
                        optimal: true
                        shut_probability: 0.20833333333333334
                        expected_score: 4.557098765432099
                        loss: 0.0
                      - tiles: [3, 5]
                        leaves: [1, 8]
                        next_dice_count: 2
                        optimal: false
                        shut_probability: 0.13425925925925927
                        expected_score: 6.8657407407407405
                        loss: 0.07407407407407407
                exact:
                  summary: GET /best-move?open=1,2,4&roll=4&target=1&exact=true
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 2, 4]
                    score: 7
                    objective: target
                    target: 1
                    roll: 4
                    turn_over: false
                    best:
                      tiles: [4]
                      leaves: [1, 2]
                      next_dice_count: 1
                      optimal: true
                      shut_probability: 0.2222222222222222
                      expected_score: 1.9166666666666667
                      target_probability: 0.3611111111111111
                      loss: 0.0
                      exact:
                        shut_probability: 2/9
                        expected_score: 23/12
                        target_probability: 13/36
                        loss: '0'
                    moves:
                      - tiles: [4]
                        leaves: [1, 2]
                        next_dice_count: 1
                        optimal: true
                        shut_probability: 0.2222222222222222
                        expected_score: 1.9166666666666667
                        target_probability: 0.3611111111111111
                        loss: 0.0
                        exact:
                          shut_probability: 2/9
                          expected_score: 23/12
                          target_probability: 13/36
                          loss: '0'
                stuck:
                  summary: GET /best-move?open=1,3,5,8&roll=2
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 3, 5, 8]
                    score: 17
                    objective: shut
                    roll: 2
                    turn_over: true
                    best: null
                    moves: []
                explained:
                  summary: GET /best-move?open=1,2,3&roll=3&payouts=0:10,1-4:2&explain=true
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 2, 3]
                    score: 6
                    objective: payout
                    payouts: {'0': 10.0, 1-4: 2.0}
                    roll: 3
                    turn_over: false
                    best:
                      tiles: [3]
                      leaves: [1, 2]
                      next_dice_count: 1
                      optimal: true
                      loss: 0.0
                      shut_probability: 0.2222222222222222
                      expected_score: 1.9166666666666667
                      expected_payout: 3.7777777777777777
                      next_bust_probability: 0.5
                      next_throw:
                        dice_count: 1
                        ways: 6
                        playable: 3
                        hardest_tile: 2
                        ways_to_hardest: 2
                    moves:
                      - tiles: [3]
                        leaves: [1, 2]
                        next_dice_count: 1
                        optimal: true
                        loss: 0.0
                        shut_probability: 0.2222222222222222
                        expected_score: 1.9166666666666667
                        expected_payout: 3.7777777777777777
                        next_bust_probability: 0.5
                        next_throw:
                          dice_count: 1
                          ways: 6
                          playable: 3
                          hardest_tile: 2
                          ways_to_hardest: 2
                      - tiles: [1, 2]
                        leaves: [3]
                        next_dice_count: 1
                        optimal: false
                        loss: 0.4444444444444444
                        shut_probability: 0.16666666666666666
                        expected_score: 2.5
                        expected_payout: 3.3333333333333335
                        next_bust_probability: 0.8333333333333334
                        next_throw:
                          dice_count: 1
                          ways: 6
                          playable: 1
                          hardest_tile: 3
                          ways_to_hardest: 1
                        reason_code: more_playable
                        reason: 'Shutting 3 leaves 3 of 6 throws of one die playable, and shutting
                          1, 2 leaves 1 of 6 throws of one die. In the end 3 is better: the expected
                          payout is 3.78 against 3.33.'
                    reason: 'Shutting 3 leaves 3 of 6 throws of one die playable, and shutting
                      1, 2 leaves 1 of 6 throws of one die. In the end 3 is better: the expected
                      payout is 3.78 against 3.33.'
                    reason_code: more_playable
                powerUps:
                  summary: GET /best-move?open=1,9&roll=9&power_ups=life,wild&held=wild&explain=true
                  value:
                    variant: 9-high_shut-any-sum-life_wild
                    open: [1, 9]
                    held: [wild]
                    score: 10
                    objective: shut
                    roll: 9
                    turn_over: false
                    best:
                      tiles: [9]
                      spends: null
                      leaves: [1]
                      keeps: [wild]
                      next_dice_count: 2
                      optimal: true
                      loss: 0.0
                      shut_probability: 1.0
                      expected_score: 0.0
                      next_bust_probability: 0.0
                      next_throw:
                        dice_count: 2
                        ways: 36
                        playable: 0
                        hardest_tile: 1
                        ways_to_hardest: 0
                    moves:
                      - tiles: [9]
                        spends: null
                        leaves: [1]
                        keeps: [wild]
                        next_dice_count: 2
                        optimal: true
                        loss: 0.0
                        shut_probability: 1.0
                        expected_score: 0.0
                        next_bust_probability: 0.0
                        next_throw:
                          dice_count: 2
                          ways: 36
                          playable: 0
                          hardest_tile: 1
                          ways_to_hardest: 0
                      - tiles: [1]
                        spends: wild
                        leaves: [9]
                        keeps: []
                        next_dice_count: 2
                        optimal: false
                        loss: 0.8888888888888888
                        shut_probability: 0.1111111111111111
                        expected_score: 8.0
                        next_bust_probability: 0.8888888888888888
                        next_throw:
                          dice_count: 2
                          ways: 36
                          playable: 4
                          hardest_tile: 9
                          ways_to_hardest: 4
                        reason_code: keeps_power_up
                        reason: 'Shut 9 and keep your wild for later. That is better than using
                          your wild on the 1: the chance of shutting the box is 100.00% against
                          11.11%.'
                    reason: 'Shut 9 and keep your wild for later. That is better than using your
                      wild on the 1: the chance of shutting the box is 100.00% against 11.11%.'
                    reason_code: keeps_power_up
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /best-moves:
    post:
      operationId: getBestMoves
      tags: [play]
      summary: The best moves for up to 1,000 queries
      description: |
        Each query is answered as `/best-move` would answer it. A query that it would refuse gets
        an `error` in its place, with status 400 or 422, and the others are still answered.

        The variants and the named games have stored tables for `shut` and `score`. So may others.
        Any other pair of rules and aim has to be solved, and the whole batch gets 422 if it needs over 32 such
        solves, or games whose sizes add up to over 20,000,000. Variants that differ only in `board`
        share one. It also gets 422 if it would list over 60,000 moves in games that are no variants,
        or if it has over 16 different games with power-ups.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BestMovesRequest'}
            example:
              queries:
                - {open: [1, 3, 5, 8], roll: 8}
                - {open: [1, 11], roll: 12}
      responses:
        '200':
          description: One result for each query, in the same order.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/BestMoves'}
              examples:
                batch:
                  summary: POST /best-moves
                  value:
                    results:
                      - variant: 9-high_shut-any-sum
                        open: [1, 3, 5, 8]
                        score: 17
                        objective: shut
                        roll: 8
                        turn_over: false
                        best:
                          tiles: [8]
                          leaves: [1, 3, 5]
                          next_dice_count: 2
                          optimal: true
                          loss: 0.0
                          shut_probability: 0.20833333333333334
                          expected_score: 4.557098765432099
                        moves:
                          - tiles: [8]
                            leaves: [1, 3, 5]
                            next_dice_count: 2
                            optimal: true
                            loss: 0.0
                            shut_probability: 0.20833333333333334
                            expected_score: 4.557098765432099
                          - tiles: [3, 5]
                            leaves: [1, 8]
                            next_dice_count: 2
                            optimal: false
                            loss: 0.07407407407407407
                            shut_probability: 0.13425925925925927
                            expected_score: 6.8657407407407405
                      - error:
                          type: about:blank
                          title: Unprocessable Content
                          status: 422
                          detail: 'open: There is no tile 11 on this game''s board of 9. Check
                            the tiles and the rules.'
                          errors:
                            - parameter: open
                              detail: There is no tile 11 on this game's board of 9. Check the
                                tiles and the rules.
                              code: off_the_board
        '400': {$ref: '#/components/responses/BadRequest'}
        '408': {$ref: '#/components/responses/RequestTimeout'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '413': {$ref: '#/components/responses/ContentTooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /legal-moves:
    get:
      operationId: getLegalMoves
      tags: [play]
      summary: The legal moves for a throw
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - name: selected
          in: query
          description: Keep only the moves that include these tiles, for apps that work tap by
            tap. It does not change turn_over.
          schema: {$ref: '#/components/schemas/TileText'}
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Mask'
        - name: back_selected
          in: query
          description: As selected, for the back row.
          schema: {$ref: '#/components/schemas/TileText'}
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
        - name: spends
          in: query
          description: Keep only the moves that spend this power-up.
          schema: {$ref: '#/components/schemas/PowerUp'}
      responses:
        '200':
          description: The legal moves, in house order.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/LegalMoves'}
              examples:
                selected:
                  summary: GET /legal-moves?open=all&roll=8&selected=1
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                    score: 45
                    roll: 8
                    turn_over: false
                    moves:
                      - {tiles: [1, 7], leaves: [2, 3, 4, 5, 6, 8, 9]}
                      - {tiles: [1, 2, 5], leaves: [3, 4, 6, 7, 8, 9]}
                      - {tiles: [1, 3, 4], leaves: [2, 5, 6, 7, 8, 9]}
                    playable_tiles: [1, 2, 3, 4, 5, 7]
                twoRows:
                  summary: GET /legal-moves?variant=double_shutter&open=8,9&back_open=1,2,3&roll=10
                  value:
                    variant: 9-low_total-any-front_double-2rows
                    open: [8, 9]
                    back_open: [1, 2, 3]
                    score: 40
                    roll: 10
                    turn_over: false
                    moves:
                      - tiles: [9]
                        back_tiles: [1]
                        leaves: [8]
                        back_leaves: [2, 3]
                      - tiles: [8]
                        back_tiles: [2]
                        leaves: [9]
                        back_leaves: [1, 3]
                    playable_tiles: [8, 9]
                    back_playable_tiles: [1, 2]
                nudge:
                  summary: GET /legal-moves?variant=classic-nudge&open=1,3,5,7&held=all&dice=1,1
                  value:
                    variant: 9-high_shut-any-sum-nudge
                    open: [1, 3, 5, 7]
                    held: [nudge]
                    score: 16
                    roll: 2
                    dice: [1, 1]
                    turn_over: false
                    moves:
                      - tiles: [3]
                        spends: nudge
                        leaves: [1, 5, 7]
                        keeps: []
                        nudged: [1, 2]
                    playable_tiles: []
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /odds:
    get:
      operationId: getOdds
      tags: [play]
      summary: A position before the throw
      description: The position's figures, each number of dice against the others, and the best
        move for every roll.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/Objective'
        - $ref: '#/components/parameters/Target'
        - $ref: '#/components/parameters/Exact'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Payouts'
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: The odds.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Odds'}
              examples:
                oneDie:
                  summary: GET /odds?open=1,2&one_die=low_total_forced
                  value:
                    variant: 9-low_total_forced-any-sum
                    open: [1, 2]
                    score: 3
                    objective: shut
                    shut_probability: 0.2222222222222222
                    expected_score: 1.9166666666666667
                    best_dice_count: 1
                    throws:
                      - dice_count: 1
                        shut_probability: 0.2222222222222222
                        expected_score: 1.9166666666666667
                        bust_probability: 0.5
                        ways: 6
                        playable_ways: 3
                        rolls:
                          - roll: 1
                            ways: 1
                            probability: 0.16666666666666666
                            move_count: 1
                            best:
                              tiles: [1]
                              leaves: [2]
                              next_dice_count: 1
                              optimal: true
                              shut_probability: 0.16666666666666666
                              expected_score: 1.6666666666666667
                              loss: 0.0
                          - roll: 2
                            ways: 1
                            probability: 0.16666666666666666
                            move_count: 1
                            best:
                              tiles: [2]
                              leaves: [1]
                              next_dice_count: 1
                              optimal: true
                              shut_probability: 0.16666666666666666
                              expected_score: 0.8333333333333334
                              loss: 0.0
                          - roll: 3
                            ways: 1
                            probability: 0.16666666666666666
                            move_count: 1
                            best:
                              tiles: [1, 2]
                              leaves: []
                              next_dice_count: null
                              optimal: true
                              shut_probability: 1.0
                              expected_score: 0.0
                              loss: 0.0
                          - roll: 4
                            ways: 1
                            probability: 0.16666666666666666
                            move_count: 0
                            best: null
                          - roll: 5
                            ways: 1
                            probability: 0.16666666666666666
                            move_count: 0
                            best: null
                          - roll: 6
                            ways: 1
                            probability: 0.16666666666666666
                            move_count: 0
                            best: null
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /score-distribution:
    get:
      operationId: getScoreDistribution
      tags: [play]
      summary: The chance of each final score
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/Objective'
        - $ref: '#/components/parameters/Target'
        - name: strategy
          in: query
          description: A way of playing, in place of objective and target. Any payouts are then
            only counted.
          schema: {$ref: '#/components/schemas/StrategyName'}
        - $ref: '#/components/parameters/Exact'
        - $ref: '#/components/parameters/Format'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Payouts'
        - $ref: '#/components/parameters/DiceStrategy'
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: The distribution. As CSV, the rows of `distribution`.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ScoreDistribution'}
              examples:
                distribution:
                  summary: GET /score-distribution?open=1,2
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 2]
                    score: 3
                    objective: shut
                    shut_probability: 0.2222222222222222
                    expected_score: 1.9166666666666667
                    expected_throws: 1.3333333333333333
                    median: 2
                    distribution:
                      - score: 0
                        probability: 0.2222222222222222
                        cumulative: 0.2222222222222222
                      - score: 1
                        probability: 0.1388888888888889
                        cumulative: 0.3611111111111111
                      - {score: 2, probability: 0.1388888888888889, cumulative: 0.5}
                      - {score: 3, probability: 0.5, cumulative: 1.0}
            text/csv:
              schema: {type: string}
              examples:
                distribution:
                  summary: GET /score-distribution?open=1,2&format=csv&exact=true
                  value: "score,probability,cumulative,exact_probability,exact_cumulative\r\n\
                    0,0.2222222222222222,0.2222222222222222,2/9,2/9\r\n1,0.1388888888888889,0.3611111111111111,5/36,13/36\r\
                    \n2,0.1388888888888889,0.5,5/36,1/2\r\n3,0.5,1.0,1/2,1\r\n"
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /strategies:
    get:
      operationId: getStrategies
      tags: [play]
      summary: Perfect play beside the rules of thumb
      description: |
        For computer players of known strength. The throw is optional. With one, each strategy
        gives its move, and its figures are those after that move.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/Exact'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/DiceStrategy'
        - name: payouts
          in: query
          description: Also give each one's expected prize, by the likes of 0:10,1-4:2.
          schema: {$ref: '#/components/schemas/PayoutsText'}
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: The strategies.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Strategies'}
              examples:
                opening:
                  summary: GET /strategies?open=all&roll=9
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                    score: 45
                    roll: 9
                    strategies:
                      - name: shut
                        tiles: [9]
                        shut_probability: 0.1450168047486398
                        expected_score: 7.394125667877526
                      - name: score
                        tiles: [9]
                        shut_probability: 0.14380480146760372
                        expected_score: 7.363037844557984
                      - name: fewest_tiles
                        tiles: [9]
                        shut_probability: 0.1431081501266525
                        expected_score: 7.503512733698821
                      - name: highest_tile
                        tiles: [9]
                        shut_probability: 0.1413979625996622
                        expected_score: 7.587979789021343
                      - name: lowest_tiles
                        tiles: [1, 2, 6]
                        shut_probability: 0.011859919833528087
                        expected_score: 23.889754496795035
                      - name: most_tiles
                        tiles: [2, 3, 4]
                        shut_probability: 0.010907122686243628
                        expected_score: 24.140111125929312
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /review:
    post:
      operationId: reviewTurn
      tags: [play]
      summary: Split a turn into luck and skill
      description: |
        In exact fractions, `end_value = start_value + total_luck - total_loss`. For
        `objective=score`, where lower is better, it is `start_value - total_luck + total_loss`.

        An illegal step gets 422, naming the step and the reason: a throw that the rules do not
        allow, tiles that it cannot shut, a power-up that is not held or cannot be spent so, no move
        where there is one, or a step after the end.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ReviewRequest'}
            example:
              steps:
                - {dice: [5, 4], tiles: [2, 3, 4]}
                - {roll: 3, tiles: []}
      responses:
        '200':
          description: The review.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
              examples:
                turn:
                  summary: POST /review
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                    score: 45
                    objective: shut
                    start_value: 0.0976137161704307
                    end_value: 0.0
                    total_loss: 0.11941769955634186
                    total_luck: 0.021803983385911163
                    leaves: [1, 5, 6, 7, 8, 9]
                    final_score: 36
                    steps:
                      - open: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                        roll: 9
                        dice: [5, 4]
                        dice_count: 2
                        played:
                          tiles: [2, 3, 4]
                          leaves: [1, 5, 6, 7, 8, 9]
                          next_dice_count: 2
                          optimal: false
                          shut_probability: 0.02559910519229792
                          expected_score: 21.280031070593914
                          loss: 0.11941769955634186
                        best:
                          tiles: [9]
                          leaves: [1, 2, 3, 4, 5, 6, 7, 8]
                          next_dice_count: 2
                          optimal: true
                          shut_probability: 0.1450168047486398
                          expected_score: 7.394125667877526
                          loss: 0.0
                        dice_loss: 0.0
                        loss: 0.11941769955634186
                        luck: 0.04740308857820908
                      - open: [1, 5, 6, 7, 8, 9]
                        roll: 3
                        dice_count: 2
                        played: null
                        best: null
                        dice_loss: 0.0
                        loss: 0.0
                        luck: -0.02559910519229792
        '400': {$ref: '#/components/responses/BadRequest'}
        '408': {$ref: '#/components/responses/RequestTimeout'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '413': {$ref: '#/components/responses/ContentTooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /bot:
    get:
      operationId: getBotChoices
      tags: [play]
      summary: A computer player of any strength
      description: |
        At each choice, of move or of dice, the bot has a chance of `skill` percent to play the
        best, and otherwise picks evenly among all that are legal, the best included. The throw is
        optional. The figures are the bot's own, from here on.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - name: skill
          in: query
          required: true
          description: How often, in percent, the bot plays its best and not at random.
          schema: {type: integer, minimum: 0, maximum: 100}
          example: 50
        - name: seed
          in: query
          description: Also draw one choice, the same for the same query. Use a new seed for each
            turn, or a match repeats the same mistakes in every round.
          schema:
            type: integer
            format: int64
            minimum: 0
            maximum: 9223372036854775807
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Objective'
        - $ref: '#/components/parameters/Target'
        - $ref: '#/components/parameters/Payouts'
        - name: distribution
          in: query
          description: Also give the chance of each final score. Default `false`.
          schema: {type: boolean}
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: The bot's choices and their chances.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Bot'}
              examples:
                halfSkilled:
                  summary: GET /bot?open=1,3,5,8&roll=8&skill=50&seed=1
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 3, 5, 8]
                    score: 17
                    objective: shut
                    roll: 8
                    skill: 50
                    shut_probability: 0.16500289351851852
                    expected_score: 5.21752025462963
                    turn_over: false
                    choices:
                      - {tiles: [8], probability: 0.75}
                      - {tiles: [3, 5], probability: 0.25}
                    choice: {tiles: [8], probability: 0.75}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /evaluate:
    post:
      operationId: evaluatePolicy
      tags: [play]
      summary: The exact value of a policy, and its costliest mistakes
      description: |
        The policy is `positions`, as in a JSON download, which may be edited and sent back whole.
        `otherwise` makes every choice that it leaves out. A forced choice needs no entry, and a move
        for a throw that the rules cannot give there is passed over.

        422 is also for an illegal entry, a position or throw that is listed twice, and a choice
        that can arise but that the policy does not make. It names the position and the throw.

        **As CSV.** The body may instead be `text/csv` in the form of the CSV download, with a
        `PolicyEntry` in each row: `POST /evaluate?variant=classic&otherwise=most_tiles`. The query
        then takes every property of `EvaluateRequest` but `positions`, spelled as for a GET, and
        needs `variant`. This form is in prose alone, so that generated clients keep one signature.

        The CSV is UTF-8, with or without a byte-order mark, and has commas, semicolons or tabs.
        Empty rows, and titles of one cell above the header, are passed over. Two columns of one
        name, a row with more or fewer cells than the header, and over 1,000 columns or 131,072 rows
        get 400. A fault in the CSV has the parameter `body`, and its detail names the line.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/EvaluateRequest'}
            example:
              open: [1, 2, 3]
              positions:
                - open: [1, 2, 3]
                  best_moves: {'3': [1, 2]}
              otherwise: fewest_tiles
              max_mistakes: 2
      responses:
        '200':
          description: The policy's figures and mistakes.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Evaluation'}
              examples:
                policy:
                  summary: POST /evaluate
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 2, 3]
                    score: 6
                    objective: shut
                    shut_probability: 0.32407407407407407
                    expected_score: 1.7916666666666667
                    total_loss: 0.009259259259259259
                    choice_count: 1
                    mistake_count: 1
                    mistakes:
                      - open: [1, 2, 3]
                        throw: '3'
                        roll: 3
                        played: [1, 2]
                        best: [3]
                        loss: 0.05555555555555555
                        probability: 0.16666666666666666
                        cost: 0.009259259259259259
        '400': {$ref: '#/components/responses/BadRequest'}
        '408': {$ref: '#/components/responses/RequestTimeout'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '413': {$ref: '#/components/responses/ContentTooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /contests/round:
    get:
      operationId: playRound
      tags: [contests]
      summary: Play to win a round
      description: |
        Everyone takes one turn and the lowest score wins. The throw is optional.

        The basis is `optimal` for the last seat, and within the bound that `Basis` states.

        422 is also for as many `scores` as `players` or more, a score that no position of this game
        has, and a score of 0 that has already won the round.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - name: players
          in: query
          description: The number of seats. Default `2`.
          schema: {type: integer, minimum: 2, maximum: 12}
        - $ref: '#/components/parameters/Scores'
        - name: shut_box
          in: query
          description: What shutting the box earns. Default `wins`.
          schema: {$ref: '#/components/schemas/RoundShutBox'}
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/Distribution'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Basis'
        - name: ties
          in: query
          description: Who wins if several seats have the lowest score. Default `split`.
          schema: {$ref: '#/components/schemas/Ties'}
        - $ref: '#/components/parameters/Explain'
        - $ref: '#/components/parameters/Skills'
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: Every seat's chance, and the mover's best play.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Contest'}
              examples:
                toBeatSix:
                  summary: GET /contests/round?open=1,2,3,4&roll=5&scores=6
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 2, 3, 4]
                    basis: optimal
                    seat: 2
                    roll: 5
                    win_probability: 1.0
                    win_probabilities: [0.0, 1.0]
                    turn_over: false
                    best:
                      tiles: [1, 4]
                      leaves: [2, 3]
                      win_probability: 1.0
                      next_dice_count: 1
                      loss: 0.0
                      optimal: true
                    moves:
                      - tiles: [1, 4]
                        leaves: [2, 3]
                        win_probability: 1.0
                        next_dice_count: 1
                        loss: 0.0
                        optimal: true
                      - tiles: [2, 3]
                        leaves: [1, 4]
                        win_probability: 1.0
                        next_dice_count: 1
                        loss: 0.0
                        optimal: true
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /contests/match:
    get:
      operationId: playMatch
      tags: [contests]
      summary: Play for the lowest total over several rounds
      description: |
        Send exactly one of `rounds_left` and `until`. The throw is optional.

        The basis is `optimal` for a turn that ends the match whatever it scores, and for two players
        within the bound that `Basis` states.

        422 is also for digital scoring, a `seat` past the last, a seat that had reached `until`
        before this round, and house rules under which reaching it could take over 2,000 turns.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - $ref: '#/components/parameters/Totals'
        - $ref: '#/components/parameters/Seat'
        - name: rounds_left
          in: query
          description: The rounds to play, counting this one.
          schema: {type: integer, minimum: 1, maximum: 20}
          example: 3
        - name: until
          in: query
          description: 'In place of rounds_left: it ends with the round in which a total reaches
            this.'
          schema: {type: integer, minimum: 1, maximum: 200}
        - name: shut_box
          in: query
          description: What shutting the box earns. Default `scores_zero`.
          schema: {$ref: '#/components/schemas/MatchShutBox'}
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/Distribution'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Basis'
        - $ref: '#/components/parameters/Explain'
        - $ref: '#/components/parameters/Skills'
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: Every seat's chance, and the mover's best play.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Contest'}
              examples:
                ahead:
                  summary: GET /contests/match?open=1,3,5,8&roll=6&totals=12,20&rounds_left=3
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 3, 5, 8]
                    basis: optimal
                    seat: 1
                    roll: 6
                    win_probability: 0.7099306324165872
                    win_probabilities: [0.7099306324165872, 0.29006936758341284]
                    turn_over: false
                    best:
                      tiles: [1, 5]
                      leaves: [3, 8]
                      next_dice_count: 2
                      optimal: true
                      loss: 0.0
                      win_probability: 0.7099306324165872
                    moves:
                      - tiles: [1, 5]
                        leaves: [3, 8]
                        next_dice_count: 2
                        optimal: true
                        loss: 0.0
                        win_probability: 0.7099306324165872
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /contests/knockout:
    get:
      operationId: playKnockout
      tags: [contests]
      summary: Play to be the last one under the limit
      description: |
        Scores add up, seats that are out are skipped, and the last player left wins at once. The
        throw is optional.

        The basis is `optimal` when two seats are left, within the bound that `Basis` states.

        422 is also for digital scoring, a `seat` past the last, a mover who is out or is the only
        one left, and house rules under which reaching `limit` could take over 2,000 turns.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - $ref: '#/components/parameters/Totals'
        - $ref: '#/components/parameters/Seat'
        - name: limit
          in: query
          description: The total that puts a player out. Default `45`.
          schema: {type: integer, minimum: 1, maximum: 200}
        - name: out
          in: query
          description: Whether a total must reach the limit or pass it. Default `reaches`.
          schema: {$ref: '#/components/schemas/Out'}
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/Distribution'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Basis'
        - $ref: '#/components/parameters/Explain'
        - $ref: '#/components/parameters/Skills'
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: Every seat's chance, and the mover's best play.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Contest'}
              examples:
                ofThree:
                  summary: GET /contests/knockout?open=1,3,5,8&roll=6&totals=12,20,30
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 3, 5, 8]
                    basis: steady
                    seat: 1
                    roll: 6
                    win_probability: 0.5465472001085342
                    win_probabilities: [0.5465472001085342, 0.3272707429744606, 0.12618205691700518]
                    turn_over: false
                    best:
                      tiles: [1, 5]
                      leaves: [3, 8]
                      next_dice_count: 2
                      optimal: true
                      loss: 0.0
                      win_probability: 0.5465472001085342
                    moves:
                      - tiles: [1, 5]
                        leaves: [3, 8]
                        next_dice_count: 2
                        optimal: true
                        loss: 0.0
                        win_probability: 0.5465472001085342
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /contests/series:
    get:
      operationId: playSeries
      tags: [contests]
      summary: Play to be the first to win a number of rounds
      description: |
        Seats keep their order, and a round with a tie for first counts for nobody. The throw is
        optional. The basis is `optimal` for two players, within the limit that `Basis` states.

        422 is also for a seat that has `wins_needed` already, and for `scores` as in a round.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - name: wins_needed
          in: query
          required: true
          description: 'The rounds to win: 3 for best of five.'
          schema: {type: integer, minimum: 1, maximum: 10}
          example: 3
        - name: wins
          in: query
          required: true
          description: The rounds won so far, one number for each seat.
          explode: false
          schema:
            type: array
            minItems: 2
            maxItems: 6
            items: {type: integer, minimum: 0, maximum: 10}
          example: [1, 2]
        - $ref: '#/components/parameters/Scores'
        - name: shut_box
          in: query
          description: What shutting the box earns. Default `wins`.
          schema: {$ref: '#/components/schemas/SeriesShutBox'}
        - $ref: '#/components/parameters/Distribution'
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Basis'
        - $ref: '#/components/parameters/Explain'
        - $ref: '#/components/parameters/Skills'
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: Every seat's chance, and the mover's best play.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Contest'}
              examples:
                behind:
                  summary: GET /contests/series?open=1,3,5,8&roll=6&wins_needed=2&wins=0,1
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 3, 5, 8]
                    basis: optimal
                    seat: 1
                    roll: 6
                    win_probability: 0.2767259253756707
                    win_probabilities: [0.2767259253756707, 0.7232740746243292]
                    turn_over: false
                    best:
                      tiles: [1, 5]
                      leaves: [3, 8]
                      next_dice_count: 2
                      optimal: true
                      loss: 0.0
                      win_probability: 0.2767259253756707
                    moves:
                      - tiles: [1, 5]
                        leaves: [3, 8]
                        next_dice_count: 2
                        optimal: true
                        loss: 0.0
                        win_probability: 0.2767259253756707
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /contests/long-game:
    get:
      operationId: playLongGame
      tags: [contests]
      summary: Play the shutter or the opener
      description: |
        Two players share one board. The shutter, seat 1, shuts tiles until stuck. The opener then
        reopens shut tiles by the same rules until stuck, and they alternate. Whoever clears all
        his tiles wins. For the opener, the one-die rule looks at the shut tiles. A shutter who is
        stuck with every tile open throws again: `turn_over` is false and there are no moves.

        The throw is optional, scoring plays no part, and the basis is always `optimal`.

        422 is also for two rows, power-ups, a board other than 9, 10 or 12, and an opener with no
        tile open.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - name: role
          in: query
          description: The mover's side. Default `shutter`.
          schema: {$ref: '#/components/schemas/Role'}
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Basis'
        - $ref: '#/components/parameters/Explain'
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: Both seats' chances, and the mover's best play.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Contest'}
              examples:
                opener:
                  summary: GET /contests/long-game?open=1,3,5,8&roll=7&role=opener
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 3, 5, 8]
                    basis: optimal
                    seat: 2
                    roll: 7
                    win_probability: 0.4886775783431365
                    win_probabilities: [0.5113224216568635, 0.4886775783431365]
                    turn_over: false
                    best:
                      tiles: [7]
                      leaves: [1, 3, 5, 7, 8]
                      win_probability: 0.4886775783431365
                      next_dice_count: 2
                      loss: 0.0
                      optimal: true
                    moves:
                      - tiles: [7]
                        leaves: [1, 3, 5, 7, 8]
                        win_probability: 0.4886775783431365
                        next_dice_count: 2
                        loss: 0.0
                        optimal: true
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /contests/race:
    get:
      operationId: playRace
      tags: [contests]
      summary: Play the four-sided box
      description: |
        Each player has one row, they throw once each in turn, and the first to shut a row wins at
        once. The position is the mover's, and the throw is optional. `win_probabilities` has the
        mover, then `rivals`, then `scores`. A race that nobody can finish is split evenly.

        The basis is `optimal` for two players on up to 10 tiles. Otherwise it is `steady`: this
        choice is perfect, supposing that all later ones ignore the other rows. Under `out` those
        play for `score`; under `misses`, for the best chance of ever finishing, and then for the
        fewest expected throws. With `skills`, each makes that choice only so often.

        422 is also for two rows, power-ups, under 2 or over 6 players, a row that is already shut,
        `scores` without `stuck=out`, a score that no position has, and house rules that make the race
        too long to follow.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - name: rivals
          in: query
          description: 'The open tiles of the others who still throw, in order, with / between:
            all/1,2,5.'
          schema:
            type: string
            pattern: ^((all|none|(2[0-4]|[1-1][0-9]|[1-9])(-(2[0-4]|[1-1][0-9]|[1-9]))?([,; ]
              ?(2[0-4]|[1-1][0-9]|[1-9])(-(2[0-4]|[1-1][0-9]|[1-9]))?){0,23},?|(2[0-4]|[1-1][0-9]|[0-9])(,(2[0-4]|[1-1][0-9]|[0-9])){0,23}|(true|false)(,(true|false)){0,23})(/(all|none|(2[0-4]|[1-1][0-9]|[1-9])(-(2[0-4]|[1-1][0-9]|[1-9]))?([,;
              ] ?(2[0-4]|[1-1][0-9]|[1-9])(-(2[0-4]|[1-1][0-9]|[1-9]))?){0,23},?|(2[0-4]|[1-1][0-9]|[0-9])(,(2[0-4]|[1-1][0-9]|[0-9])){0,23}|(true|false)(,(true|false)){0,23})){0,4})?$
          example: 1,2,5
        - name: stuck
          in: query
          description: What a throw with no move does. Default `misses`.
          schema: {$ref: '#/components/schemas/Stuck'}
        - name: scores
          in: query
          description: Under stuck=out, the scores of those who are out. Default none.
          explode: false
          schema:
            type: array
            maxItems: 5
            items: {$ref: '#/components/schemas/Score'}
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Basis'
        - $ref: '#/components/parameters/Explain'
        - $ref: '#/components/parameters/Skills'
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: Every seat's chance, and the mover's best play.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Contest'}
              examples:
                ofTwo:
                  summary: GET /contests/race?open=1,3,5,8&roll=6&rivals=1,2,5
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 3, 5, 8]
                    basis: optimal
                    seat: 1
                    roll: 6
                    win_probability: 0.33075199815611833
                    win_probabilities: [0.33075199815611833, 0.6692480018438817]
                    turn_over: false
                    best:
                      tiles: [1, 5]
                      leaves: [3, 8]
                      next_dice_count: 2
                      optimal: true
                      loss: 0.0
                      win_probability: 0.33075199815611833
                    moves:
                      - tiles: [1, 5]
                        leaves: [3, 8]
                        next_dice_count: 2
                        optimal: true
                        loss: 0.0
                        win_probability: 0.33075199815611833
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /contests/duel:
    get:
      operationId: playDuel
      tags: [contests]
      summary: Play throw by throw on one box
      description: |
        Two players throw once each in turn. Shutting the box wins, and a throw with no move loses.
        The mover is seat 1, the throw is optional, and the basis is always `optimal`.

        422 is also for power-ups, and a box that is already shut.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Roll'
        - $ref: '#/components/parameters/Dice'
        - $ref: '#/components/parameters/Variant'
        - $ref: '#/components/parameters/Board'
        - $ref: '#/components/parameters/OneDie'
        - $ref: '#/components/parameters/Moves'
        - $ref: '#/components/parameters/Scoring'
        - $ref: '#/components/parameters/BackOpen'
        - $ref: '#/components/parameters/BackShut'
        - $ref: '#/components/parameters/BackMask'
        - $ref: '#/components/parameters/DiceSet'
        - $ref: '#/components/parameters/OneDieLimit'
        - $ref: '#/components/parameters/Operations'
        - $ref: '#/components/parameters/Rows'
        - $ref: '#/components/parameters/Basis'
        - $ref: '#/components/parameters/Explain'
        - $ref: '#/components/parameters/PowerUps'
        - $ref: '#/components/parameters/Held'
      responses:
        '200':
          description: Both seats' chances, and the mover's best play.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Contest'}
              examples:
                sixToPlay:
                  summary: GET /contests/duel?open=1,3,5,8&roll=6
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 3, 5, 8]
                    basis: optimal
                    seat: 1
                    roll: 6
                    win_probability: 0.7808641975308642
                    win_probabilities: [0.7808641975308642, 0.21913580246913578]
                    turn_over: false
                    best:
                      tiles: [1, 5]
                      leaves: [3, 8]
                      next_dice_count: 2
                      optimal: true
                      loss: 0.0
                      win_probability: 0.7808641975308642
                    moves:
                      - tiles: [1, 5]
                        leaves: [3, 8]
                        next_dice_count: 2
                        optimal: true
                        loss: 0.0
                        win_probability: 0.7808641975308642
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /contests/high-rollers:
    get:
      operationId: playHighRollers
      tags: [contests]
      summary: Play the television game
      description: |
        It has 9 tiles, two dice and `any` moves, and takes no rules. Every double earns its thrower
        a marker. A throw with no move spends one, even the one that it has just earned, and the same
        player throws again: `turn_over` is then false. With no marker it loses.

        One player must shut all nine alone. Two share the box, and shutting it wins. Before each
        throw a question gives one of them control, to throw or to make the other throw. With only
        the 1 left, to have control is to win. The asker is seat 1. Without `dice` the asker has
        control, and with them has thrown them. The basis is always `optimal`.

        422 is also for a box that is already shut, a throw without both `dice`, and `markers` that
        do not have one count for each player.
      parameters:
        - $ref: '#/components/parameters/Open'
        - $ref: '#/components/parameters/Shut'
        - $ref: '#/components/parameters/Mask'
        - $ref: '#/components/parameters/Dice'
        - $ref: '#/components/parameters/Roll'
        - name: players
          in: query
          description: 2 for the main game, or 1 for Big Numbers. Default `2`.
          schema: {type: integer, minimum: 1, maximum: 2}
        - name: markers
          in: query
          description: Each player's markers before the throw, the asker's first. If it is left
            out, none.
          explode: false
          schema:
            type: array
            minItems: 1
            maxItems: 2
            items: {type: integer, minimum: 0, maximum: 9}
        - name: question_probability
          in: query
          description: The asker's chance of each question. Default `0.5`.
          schema: {type: number, format: double, minimum: 0, maximum: 1}
        - $ref: '#/components/parameters/Basis'
        - $ref: '#/components/parameters/Explain'
      responses:
        '200':
          description: Every seat's chance, and the asker's best play.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/HighRollers'}
              examples:
                double:
                  summary: GET /contests/high-rollers?open=1,3,5,8&dice=3,3&markers=0,1
                  value:
                    variant: 9-never-any-sum
                    open: [1, 3, 5, 8]
                    basis: optimal
                    seat: 1
                    roll: 6
                    dice: [3, 3]
                    win_probability: 0.5
                    win_probabilities: [0.5, 0.5]
                    turn_over: false
                    best:
                      tiles: [1, 5]
                      leaves: [3, 8]
                      next_dice_count: 2
                      optimal: true
                      loss: 0.0
                      win_probability: 0.5
                    moves:
                      - tiles: [1, 5]
                        leaves: [3, 8]
                        next_dice_count: 2
                        optimal: true
                        loss: 0.0
                        win_probability: 0.5
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /contests/review:
    post:
      operationId: reviewContest
      tags: [contests]
      summary: Split a contest into luck and skill
      description: |
        Send `contest`, that route's parameters as they stood at the start, and the `turns` in the
        order of play. A position applies to the first turn, and the last may be unfinished.
        Following the contest's own hints loses exactly 0.

        422 is also for what that route refuses, a parameter that it lacks or needs, an illegal step
        as in `/review`, a turn after an unfinished one or after the end, and so many turns that
        their number times the game's size (see the 422 response) passes 120,000,000. A match
        that is very slow to reach `until` takes fewer turns. Every variant and named game takes 240,
        without power-ups.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ContestReviewRequest'}
            example:
              contest: round
              scores: [3]
              open: [1, 4]
              turns:
                - steps:
                    - {dice: [3, 1], tiles: [4]}
      responses:
        '200':
          description: The review.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ContestReview'}
              examples:
                lastSeat:
                  summary: POST /contests/review
                  value:
                    variant: 9-high_shut-any-sum
                    contest: round
                    basis: optimal
                    for_money: false
                    start_win_probabilities: [0.6388888888888888, 0.36111111111111116]
                    win_probabilities: [0.0, 1.0]
                    finished: false
                    next:
                      variant: 9-high_shut-any-sum
                      players: 2
                      scores: [3]
                      shut_box: wins
                      ties: split
                    turns:
                      - seat: 2
                        basis: optimal
                        open: [1, 4]
                        start_win_probabilities: [0.6388888888888888, 0.36111111111111116]
                        start_value: 0.36111111111111116
                        end_value: 1.0
                        total_loss: 0.1666666666666667
                        total_luck: 0.8055555555555556
                        leaves: [1]
                        final_score: null
                        steps:
                          - open: [1, 4]
                            roll: 4
                            dice: [3, 1]
                            dice_count: 2
                            played:
                              tiles: [4]
                              leaves: [1]
                              next_dice_count: 1
                              optimal: true
                              loss: 0.0
                              win_probability: 1.0
                            best:
                              tiles: [4]
                              leaves: [1]
                              next_dice_count: 1
                              optimal: true
                              loss: 0.0
                              win_probability: 1.0
                            dice_loss: 0.1666666666666667
                            loss: 0.0
                            luck: 0.8055555555555556
                            win_probabilities: [0.0, 1.0]
                    seats:
                      - {seat: 1, total_loss: 0.0, total_luck: 0.0}
                      - seat: 2
                        total_loss: 0.1666666666666667
                        total_luck: 0.8055555555555556
        '400': {$ref: '#/components/responses/BadRequest'}
        '408': {$ref: '#/components/responses/RequestTimeout'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '413': {$ref: '#/components/responses/ContentTooLarge'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /games:
    get:
      operationId: listGames
      tags: [variants]
      summary: The named games, with their rules in words
      description: |
        A `name` stands for its `id` in any request. A custom game has its base's choices, and in
        `rules` its own words for those that it replaces.
      parameters:
        - $ref: '#/components/parameters/Exact'
        - name: custom
          in: query
          description: Whether to list the custom games, after the others. Default `true`.
          schema: {type: boolean}
      responses:
        '200':
          description: The games.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/NoCache'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Games'}
              examples:
                builtIn:
                  summary: GET /games?custom=false
                  value:
                    games:
                      - name: classic
                        id: 9-high_shut-any-sum
                        board: 9
                        one_die: high_shut
                        moves: any
                        scoring: sum
                        best_shut_probability: 0.0976137161704307
                        lowest_expected_score: 11.009208593217634
                        dice_set: 2d6
                        one_die_limit: 6
                        operations: [add]
                        rows: 1
                        start: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                        rules:
                          board: Tiles 1 to 9 start open.
                          dice_set: You play with two dice of 6 sides.
                          one_die: You may throw one die once every tile above 6 is shut.
                          moves: Shut any open tiles that add up to the total.
                          turn: 'Then throw again. Your turn ends when a throw has no move, or
                            when no tile is left open: that is shutting the box, and it scores
                            0.'
                          scoring: Your score is the sum of the open tiles.
                      - name: full_house
                        id: 12-high_shut-any-sum
                        board: 12
                        one_die: high_shut
                        moves: any
                        scoring: sum
                        best_shut_probability: 0.004749909306076153
                        lowest_expected_score: 35.07547987990516
                        dice_set: 2d6
                        one_die_limit: 6
                        operations: [add]
                        rows: 1
                        start: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
                        rules:
                          board: Tiles 1 to 12 start open.
                          dice_set: You play with two dice of 6 sides.
                          one_die: You may throw one die once every tile above 6 is shut.
                          moves: Shut any open tiles that add up to the total.
                          turn: 'Then throw again. Your turn ends when a throw has no move, or
                            when no tile is left open: that is shutting the box, and it scores
                            0.'
                          scoring: Your score is the sum of the open tiles.
                      - name: thai
                        id: 9-never-thai-sum
                        board: 9
                        one_die: never
                        moves: thai
                        scoring: sum
                        best_shut_probability: 0.07998739717428731
                        lowest_expected_score: 13.760077213682292
                        dice_set: 2d6
                        one_die_limit: 6
                        operations: [add]
                        rows: 1
                        start: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                        rules:
                          board: Tiles 1 to 9 start open.
                          dice_set: You play with two dice of 6 sides.
                          one_die: You always throw two dice.
                          moves: Shut exactly one tile, equal to either die or to the total.
                          turn: 'Then throw again. Your turn ends when a throw has no move, or
                            when no tile is left open: that is shutting the box, and it scores
                            0.'
                          scoring: Your score is the sum of the open tiles.
                      - name: double_shutter
                        id: 9-low_total-any-front_double-2rows
                        board: 9
                        one_die: low_total
                        moves: any
                        scoring: front_double
                        best_shut_probability: 0.07666318468111365
                        lowest_expected_score: 19.42722361193152
                        dice_set: 2d6
                        one_die_limit: 6
                        operations: [add]
                        rows: 2
                        start: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                        rules:
                          board: Tiles 1 to 9 start open.
                          rows: A back row runs from 9 down to 1. A back tile is exposed, and
                            can be shut, once the tile in front of it is shut, even in the same
                            move. Only exposed tiles decide how many dice you throw.
                          dice_set: You play with two dice of 6 sides.
                          one_die: You may throw one die when the exposed tiles add up to 6 or
                            less.
                          moves: Shut any open tiles that add up to the total.
                          turn: 'Then throw again. Your turn ends when a throw has no move, or
                            when no tile is left open: that is shutting the box, and it scores
                            0.'
                          scoring: Your score is twice the sum of the open front tiles, plus the
                            sum of the open back tiles.
                      - name: twenty_twelve
                        id: 12-high_shut-any-sum-1d20
                        board: 12
                        one_die: high_shut
                        moves: any
                        scoring: sum
                        best_shut_probability: 0.04267484601015625
                        lowest_expected_score: 19.85403646313672
                        dice_set: 1d20
                        one_die_limit: 20
                        operations: [add]
                        rows: 1
                        start: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
                        rules:
                          board: Tiles 1 to 12 start open.
                          dice_set: You play with one die of 20 sides.
                          one_die: You always throw one die.
                          moves: Shut any open tiles that add up to the total.
                          turn: 'Then throw again. Your turn ends when a throw has no move, or
                            when no tile is left open: that is shutting the box, and it scores
                            0.'
                          scoring: Your score is the sum of the open tiles.
                      - name: classroom
                        id: 12-high_shut-any-sum-add_subtract_multiply_divide
                        board: 12
                        one_die: high_shut
                        moves: any
                        scoring: sum
                        best_shut_probability: 0.3368608519684013
                        lowest_expected_score: 7.185601316297529
                        dice_set: 2d6
                        one_die_limit: 6
                        operations: [add, subtract, multiply, divide]
                        rows: 1
                        start: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
                        rules:
                          board: Tiles 1 to 12 start open.
                          dice_set: You play with two dice of 6 sides.
                          one_die: You may throw one die once every tile above 6 is shut.
                          operations: With two dice, add, subtract, multiply or divide their faces,
                            the larger first, for a whole result above 0. One die is its face.
                          moves: Shut any open tiles that add up to the result.
                          turn: 'Then throw again. Your turn ends when a throw has no move, or
                            when no tile is left open: that is shutting the box, and it scores
                            0.'
                          scoring: Your score is the sum of the open tiles.
                    large_games: []
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '503': {$ref: '#/components/responses/Busy'}

  /variants:
    get:
      operationId: listVariants
      tags: [variants]
      summary: The variants and their odds
      description: The 864 games with no house rules. Here each choice is a filter, and has no
        default.
      parameters:
        - name: board
          in: query
          description: Only the variants with this many tiles.
          schema: {type: integer, minimum: 1, maximum: 12}
        - name: one_die
          in: query
          description: Only those with this rule for one die.
          schema: {$ref: '#/components/schemas/OneDie'}
        - name: moves
          in: query
          description: Only those with this rule for moves.
          schema: {$ref: '#/components/schemas/VariantMoves'}
        - name: scoring
          in: query
          description: Only those with this scoring.
          schema: {$ref: '#/components/schemas/VariantScoring'}
        - $ref: '#/components/parameters/Exact'
        - $ref: '#/components/parameters/Format'
      responses:
        '200':
          description: The variants. As CSV, the rows of `variants`.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Variants'}
              examples:
                filtered:
                  summary: GET /variants?board=9&one_die=never&moves=any
                  value:
                    variants:
                      - id: 9-never-any-sum
                        board: 9
                        one_die: never
                        moves: any
                        scoring: sum
                        best_shut_probability: 0.07143162230560597
                        lowest_expected_score: 11.157508444202623
                      - id: 9-never-any-digital
                        board: 9
                        one_die: never
                        moves: any
                        scoring: digital
                        best_shut_probability: 0.07143162230560597
                        lowest_expected_score: 14762.173878247435
                      - id: 9-never-any-count
                        board: 9
                        one_die: never
                        moves: any
                        scoring: count
                        best_shut_probability: 0.07143162230560597
                        lowest_expected_score: 2.195539271359141
            text/csv:
              schema: {type: string}
              examples:
                filtered:
                  summary: GET /variants?board=9&one_die=never&moves=any&format=csv
                  value: "id,board,one_die,moves,scoring,best_shut_probability,lowest_expected_score\r\
                    \n9-never-any-sum,9,never,any,sum,0.07143162230560597,11.157508444202623\r\
                    \n9-never-any-digital,9,never,any,digital,0.07143162230560597,14762.173878247435\r\
                    \n9-never-any-count,9,never,any,count,0.07143162230560597,2.195539271359141\r\
                    \n"
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '503': {$ref: '#/components/responses/Busy'}

  /variants/{id}:
    get:
      operationId: getVariant
      tags: [variants]
      summary: One game, with its rules in words
      parameters:
        - $ref: '#/components/parameters/Id'
        - $ref: '#/components/parameters/Exact'
        - $ref: '#/components/parameters/PowerUps'
      responses:
        '200':
          description: The variant.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/VariantDetail'}
              examples:
                pub:
                  summary: GET /variants/9-high_shut-any-sum?exact=true
                  value:
                    id: 9-high_shut-any-sum
                    board: 9
                    one_die: high_shut
                    moves: any
                    scoring: sum
                    best_shut_probability: 0.0976137161704307
                    lowest_expected_score: 11.009208593217634
                    exact:
                      best_shut_probability: 956177159/9795520512
                      lowest_expected_score: 431363714383/39182082048
                    dice_set: 2d6
                    one_die_limit: 6
                    operations: [add]
                    rows: 1
                    start: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                    rules:
                      board: Tiles 1 to 9 start open.
                      dice_set: You play with two dice of 6 sides.
                      one_die: You may throw one die once every tile above 6 is shut.
                      moves: Shut any open tiles that add up to the total.
                      turn: 'Then throw again. Your turn ends when a throw has no move, or when
                        no tile is left open: that is shutting the box, and it scores 0.'
                      scoring: Your score is the sum of the open tiles.
                    tables:
                      json: /variants/9-high_shut-any-sum/table.json
                      csv: /variants/9-high_shut-any-sum/table.csv
                      npz: /variants/9-high_shut-any-sum/table.npz
                withALife:
                  summary: GET /variants/classic?power_ups=life
                  value:
                    id: 9-high_shut-any-sum-life
                    board: 9
                    one_die: high_shut
                    moves: any
                    scoring: sum
                    best_shut_probability: 0.20121791140254855
                    lowest_expected_score: 7.682090546313586
                    dice_set: 2d6
                    one_die_limit: 6
                    operations: [add]
                    rows: 1
                    power_ups: [life]
                    start: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                    rules:
                      board: Tiles 1 to 9 start open.
                      dice_set: You play with two dice of 6 sides.
                      one_die: You may throw one die once every tile above 6 is shut.
                      moves: Shut any open tiles that add up to the total.
                      turn: 'Then throw again. Your turn ends when a throw has no move and no
                        power-up can help, or when no tile is left open: that is shutting the
                        box, and it scores 0.'
                      scoring: Your score is the sum of the open tiles.
                      power_ups: 'Each turn starts with these power-ups: life. You may spend one
                        after a throw, and must if you have no other move. A life lets you throw
                        again when a throw has no move of its own.'
                    tables:
                      json: /variants/9-high_shut-any-sum-life/table.json
                      csv: /variants/9-high_shut-any-sum-life/table.csv
                      npz: /variants/9-high_shut-any-sum-life/table.npz
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '404': {$ref: '#/components/responses/NotFound'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /variants/{id}/table.json:
    get:
      operationId: getTableJson
      tags: [variants]
      summary: A variant's whole table as JSON
      description: |
        Enough to give perfect hints offline: find the position's row, then the throw's key in its
        `best_moves`. The table plays to shut the box; `objective=score` gives the other one.

        With `ranked` or `explain`, a game is a 422 if its size is over 1,000,000, or its positions
        times its throws are over 250,000. No variant or named game is, without power-ups.
      parameters:
        - $ref: '#/components/parameters/Id'
        - $ref: '#/components/parameters/TableObjective'
        - $ref: '#/components/parameters/Exact'
        - name: ranked
          in: query
          description: Also list every legal move of each throw, best first. Default `false`.
          schema: {type: boolean}
        - name: explain
          in: query
          description: Also give the reason for each hint. Default `false`.
          schema: {type: boolean}
        - $ref: '#/components/parameters/PowerUps'
      responses:
        '200':
          description: The table.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
            Content-Disposition:
              description: The file's name. A named game's starts with its name.
              required: true
              schema: {type: string}
              example: attachment; filename="2-high_shut-any-sum.shut.json"
          content:
            application/json:
              schema: {$ref: '#/components/schemas/VariantTable'}
              examples:
                twoTiles:
                  summary: GET /variants/2-high_shut-any-sum/table.json
                  value:
                    format_version: 1
                    variant: 2-high_shut-any-sum
                    objective: shut
                    board: 2
                    start: [1, 2]
                    dice_set: 2d6
                    one_die_limit: 6
                    operations: [add]
                    rows: 1
                    throws: ['1', '2', '3', '4', '5', '6', '7', '8', '9', '10', '11', '12']
                    positions:
                      - open: []
                        score: 0
                        shut_probability: 1.0
                        expected_score: 0.0
                        dice_counts: []
                        best_dice_count: null
                        best_moves: {}
                      - open: [1]
                        score: 1
                        shut_probability: 0.16666666666666666
                        expected_score: 0.8333333333333334
                        dice_counts: [1, 2]
                        best_dice_count: 1
                        best_moves: {'1': [1]}
                      - open: [2]
                        score: 2
                        shut_probability: 0.16666666666666666
                        expected_score: 1.6666666666666667
                        dice_counts: [1, 2]
                        best_dice_count: 1
                        best_moves: {'2': [2]}
                      - open: [1, 2]
                        score: 3
                        shut_probability: 0.2222222222222222
                        expected_score: 1.9166666666666667
                        dice_counts: [1, 2]
                        best_dice_count: 1
                        best_moves: {'1': [1], '2': [2], '3': [1, 2]}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '404': {$ref: '#/components/responses/NotFound'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /variants/{id}/table.csv:
    get:
      operationId: getTableCsv
      tags: [variants]
      summary: A variant's whole table as CSV
      description: |
        The rows of the JSON table. It plays to shut the box; `objective=score` gives the other one.
        Tiles are separated by spaces. The columns are:
        - `mask`, `open`: the position. Bit t - 1 of a mask is set when tile t is open.
        - `score`: its score if the turn ends there.
        - `shut_probability`, `expected_score`: its figures before the throw.
        - `best_dice_count`: how many dice to throw; empty for a shut box.
        - `move_7` (or `move_3_4`), for each throw: the tiles to shut; empty if there is no move.
        - With two rows, `back_mask`, `back_open` and `back_move_7`: the same for the back row.
        - With power-ups, `held` and `spends_7`: those unspent, and the one that the move spends. There
          is no move only if `move_7` and `spends_7` are both empty.
      parameters:
        - $ref: '#/components/parameters/Id'
        - $ref: '#/components/parameters/TableObjective'
        - $ref: '#/components/parameters/PowerUps'
      responses:
        '200':
          description: The table.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
            Content-Disposition:
              description: The file's name. A named game's starts with its name.
              required: true
              schema: {type: string}
              example: attachment; filename="2-high_shut-any-sum.shut.csv"
          content:
            text/csv:
              schema: {type: string}
              examples:
                twoTiles:
                  summary: GET /variants/2-high_shut-any-sum/table.csv
                  value: "mask,open,score,shut_probability,expected_score,best_dice_count,move_1,move_2,move_3,move_4,move_5,move_6,move_7,move_8,move_9,move_10,move_11,move_12\r\
                    \n0,,0,1.0,0.0,,,,,,,,,,,,,\r\n1,1,1,0.16666666666666666,0.8333333333333334,1,1,,,,,,,,,,,\r\
                    \n2,2,2,0.16666666666666666,1.6666666666666667,1,,2,,,,,,,,,,\r\n3,1 2,3,0.2222222222222222,1.9166666666666667,1,1,2,1\
                    \ 2,,,,,,,,,\r\n"
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '404': {$ref: '#/components/responses/NotFound'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /variants/{id}/table.npz:
    get:
      operationId: getTableNpz
      tags: [variants]
      summary: A variant's whole table as numpy arrays
      description: |
        The rows of the JSON table, for `numpy.load`. It plays to shut the box; `objective=score`
        gives the other one. The arrays are:
        - `format_version`, `variant`: the format's version, and the game's id.
        - `mask`: each row's position. Bit t - 1 is set when tile t is open.
        - `start`: the mask of the tiles that are open as each turn starts.
        - `score`: its score if the turn ends there.
        - `shut_probability`, `expected_score`: its figures before the throw.
        - `best_dice_count`: how many dice to throw; 0 for a shut box.
        - `throws`: the throws' keys, such as `7` or `3,4`.
        - `best_move`: by row and throw, the mask of the tiles to shut; 0 if there is no move.
        - With two rows, `back_mask` and `back_best_move`: the same for the back row.
        - With power-ups, `held`: by row, a count of each kind, in the order of `PowerUp`.
        - With power-ups, `best_spends`: by row and throw, that kind's place from 1, or 0. There is no
          move only if this and `best_move` are both 0.
      parameters:
        - $ref: '#/components/parameters/Id'
        - $ref: '#/components/parameters/TableObjective'
        - $ref: '#/components/parameters/PowerUps'
      responses:
        '200':
          description: The table.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/CacheControl'}
            Content-Disposition:
              description: The file's name. A named game's starts with its name.
              required: true
              schema: {type: string}
              example: attachment; filename="2-high_shut-any-sum.shut.npz"
          content:
            application/octet-stream:
              schema: {type: string, format: binary}
              examples:
                twoTiles:
                  summary: GET /variants/2-high_shut-any-sum/table.npz
                  description: Only the start of the archive, since this document cannot hold
                    bytes.
                  value: PK
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '404': {$ref: '#/components/responses/NotFound'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '422': {$ref: '#/components/responses/Unanswerable'}
        '503': {$ref: '#/components/responses/Busy'}

  /health:
    get:
      operationId: getHealth
      tags: [service]
      summary: The version and the tables' digest
      responses:
        '200':
          description: The service is up, with its tables loaded.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
              examples:
                up:
                  summary: GET /health
                  value:
                    status: ok
                    version: 1.2.0
                    tables:
                      format_version: 2
                      digest: 02cddbfa39f2cc50fffecdb42fbe5ce3c2e1d19feb0ef5b39c92a2e47ee8083b
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '503': {$ref: '#/components/responses/Busy'}

  /metrics:
    get:
      operationId: getMetrics
      tags: [service]
      summary: Request counts and times, over all workers
      responses:
        '200':
          description: Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
              examples:
                justStarted:
                  summary: GET /metrics
                  value: |
                    # HELP shutbox_requests_total Requests answered.
                    # TYPE shutbox_requests_total counter
                    # HELP shutbox_request_seconds Time spent on requests that the cache did not answer.
                    # TYPE shutbox_request_seconds histogram
                    # HELP shutbox_log_lines_lost_total Lines of the access log that were not written.
                    # TYPE shutbox_log_lines_lost_total counter
                    shutbox_log_lines_lost_total 0.0
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '503': {$ref: '#/components/responses/Busy'}

  /openapi.yaml:
    get:
      operationId: getSpecYaml
      tags: [service]
      summary: This document as YAML
      responses:
        '200':
          description: This document.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/NoCache'}
          content:
            text/yaml:
              schema: {}
              examples:
                abridged:
                  summary: GET /openapi.yaml
                  description: Abridged, since this document cannot hold itself.
                  value: |
                    openapi: 3.0.3
                    info:
                      title: shutbox
                      version: 1.2.0
                    paths: {}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '503': {$ref: '#/components/responses/Busy'}

  /openapi.json:
    get:
      operationId: getSpecJson
      tags: [service]
      summary: This document as JSON
      responses:
        '200':
          description: This document.
          headers:
            ETag: {$ref: '#/components/headers/ETag'}
            Cache-Control: {$ref: '#/components/headers/NoCache'}
          content:
            application/json:
              schema: {type: object, title: Spec, additionalProperties: true}
              examples:
                abridged:
                  summary: GET /openapi.json
                  description: Abridged, since this document cannot hold itself.
                  value:
                    openapi: 3.0.3
                    info: {title: shutbox, version: 1.2.0}
                    paths: {}
        '304': {$ref: '#/components/responses/NotModified'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '503': {$ref: '#/components/responses/Busy'}

  /docs:
    get:
      operationId: getDocsPage
      tags: [service]
      summary: The interactive reference
      responses:
        '200': {$ref: '#/components/responses/Page'}
        '304': {$ref: '#/components/responses/NotModified'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '503': {$ref: '#/components/responses/Busy'}

  /:
    get:
      operationId: getExplorerPage
      tags: [service]
      summary: The explorer
      responses:
        '200': {$ref: '#/components/responses/Page'}
        '304': {$ref: '#/components/responses/NotModified'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '503': {$ref: '#/components/responses/Busy'}

  /static/{name}:
    get:
      operationId: getPageFile
      tags: [service]
      summary: A file that the two pages load
      description: |
        `shutbox.js` and `shutbox.d.ts`, the JavaScript module and its types, keep their names. Those
        of the other files may change in any release.
      parameters:
        - name: name
          in: path
          required: true
          description: The file's name.
          schema: {type: string}
          example: explorer.css
      responses:
        '200':
          description: The file.
          content:
            text/css:
              schema: {type: string}
              examples:
                styles:
                  summary: GET /static/variants.css
                  value: |
                    /* What tells one game from another. */

                    .own-rules { display: block; font-weight: 400; overflow-wrap: anywhere; }
                    summary .own-rules { color: var(--ink); }
                    [open] > summary .own-rules { display: none; } /* the rules in full are just below */
                    #named .own-rules { max-width: 32rem; }
                    .comparison thead { position: sticky; top: 0; z-index: 1; background: var(--card); box-shadow: 0 1px var(--line); }
                    .comparison .game-name { font-weight: 650; }
                    /* This heading sorts, so a phone shows it too. */
                    .comparison thead tr th:first-child { position: static; clip-path: none; }
                    .comparison th:first-child button { text-align: left; }
                    .comparison td :is(a, button) { scroll-margin-top: 3rem; } /* clear of the headings */
            text/javascript:
              schema: {type: string}
              examples:
                script:
                  summary: GET /static/docs-back.js
                  value: |
                    // The way back leads to the explorer as this tab left it, with its game and its names.

                    document.querySelector("body > nav a").href = `./${sessionStorage.getItem("explorer") ?? ""}`;
            image/svg+xml:
              schema: {type: string}
              examples:
                icon:
                  summary: GET /static/icon.svg
                  value: |
                    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#1d6b4f"/><g fill="#fdf6e6"><circle cx="9" cy="9" r="3"/><circle cx="23" cy="9" r="3"/><circle cx="16" cy="16" r="3"/><circle cx="9" cy="23" r="3"/><circle cx="23" cy="23" r="3"/></g></svg>
            application/typescript:
              schema: {type: string}
              examples:
                types:
                  summary: GET /static/shutbox.d.ts
                  value: |
                    // Perfect Shut the Box hints from a downloaded table, for browsers and Node. MIT licence.

                    /**
                     * Tile numbers in any order, or `"all"`, `"none"` or text such as `"1-3,9"`. Or a row with one
                     * entry for each tile from tile 1: all true or false, all 1 or 0, or the tile's own number or 0.
                     * `"all"` is the table's `start`. A tile outside it may be listed as shut, but not as open.
                     */
                    export type Tiles = Iterable<number | boolean | string>;

                    export type PowerUp = "life" | "rethrow" | "nudge" | "wild";

                    /** Exactly one of `open`, `shut` and `mask`. With two rows, also one of their `back_` twins. */
                    export interface Position {
                      open?: Tiles;
                      shut?: Tiles;
                      /** Bit t - 1 is set when tile t is open. */
                      mask?: number;
                      back_open?: Tiles;
                      back_shut?: Tiles;
                      back_mask?: number;
                      /**
                       * The unspent power-ups in any order, or `"all"`, `"none"` or text such as `"life,wild"`.
                       * A game with power-ups requires it, and any other refuses it.
                       */
                      held?: Iterable<string>;
                    }

                    /** The total or the faces. A game whose moves depend on the faces needs `dice`. */
                    export type Throw = { roll: number | string } | { dice: Iterable<number | string> };

                    /** What perfect play for the table's objective gives from here on. */
                    export interface Figures {
                      shut_probability: number;
                      expected_score: number;
                      /** The same as fractions, such as `"5/24"`, if the table was downloaded with `exact`. */
                      exact?: { shut_probability: string; expected_score: string };
                    }

                    export interface Odds extends Figures {
                      open: number[];
                      /** Only with two rows. */
                      back_open?: number[];
                      /** Only with power-ups. */
                      held?: PowerUp[];
                      /** The score if the turn ends here. */
                      score: number;
                      /** How many dice to throw, or null if the box is shut. */
                      best_dice_count: number | null;
                      /** The numbers of dice that the rules allow here, fewest first. */
                      dice_counts: number[];
                    }

                    /** The fact that a reason gives, for wording it in another language. */
                    export type ReasonCode =
                      | "only_move"
                      | "tie"
                      | "shuts_box"
                      | "more_playable"
                      | "easier_tiles"
                      | "smaller_total"
                      | "uncovers_more"
                      | "keeps_more"
                      | "keeps_power_up"
                      | "better_odds";

                    /** What a player does with a throw. */
                    export interface Play {
                      /** The front tiles to shut. With two rows or power-ups, there may be none. */
                      tiles: number[];
                      /** Only with two rows. */
                      back_tiles?: number[];
                      /** Only with power-ups: the one that it spends, or null if it is free. */
                      spends?: PowerUp | null;
                      /** Only with power-ups: those that are still unspent. */
                      keeps?: PowerUp[];
                      /** Only for a nudge: the faces once a die is turned. */
                      nudged?: number[];
                    }

                    export interface Move extends Play, Figures {
                      /** The tiles that stay open. */
                      leaves: number[];
                      /** Only with two rows. */
                      back_leaves?: number[];
                      /** How many dice to throw next, or null if the move shuts the box. */
                      next_dice_count: number | null;
                      /** Why this is the best move. Only the best has it, in a table downloaded with `explain`. */
                      reason?: string;
                      /** Beside `reason`, unless the download is older than the codes. */
                      reason_code?: ReasonCode;
                    }

                    export interface RankedMove extends Move {
                      /** How much worse than the best move it is, in the table's objective. It is 0 for a tie. */
                      loss: number;
                      /** The same as fractions, if the table was downloaded with `exact`. */
                      exact?: { shut_probability: string; expected_score: string; loss: string };
                    }

                    export interface Bot {
                      /** How often it plays its best and not at random, as a whole percentage from 0 to 100. */
                      skill: number | string;
                      /** Gives a number that is at least 0 and less than 1. The default is `Math.random`. */
                      random?: () => number;
                    }

                    export interface DiceChoice {
                      dice_count: number;
                      probability: number;
                    }

                    export interface MoveChoice extends Play {
                      probability: number;
                    }

                    export interface BotsDice {
                      /** Every number of dice that may be thrown, best first. */
                      choices: DiceChoice[];
                      /** The one that was drawn, or null if the box is shut. */
                      choice: DiceChoice | null;
                    }

                    export interface BotsMove {
                      /** Whether the throw has no move. */
                      turn_over: boolean;
                      /** Every legal move, best first. */
                      choices: MoveChoice[];
                      /** The one that was drawn, or null if the turn is over. */
                      choice: MoveChoice | null;
                    }

                    /** One game's whole table. */
                    export class Table {
                      /**
                       * Fetches a JSON download. The address is text or a `URL`, which is given by its shape here so
                       * that a project needs neither the DOM's types nor Node's.
                       * @throws {TableError}
                       */
                      static load(url: string | { readonly href: string; toJSON(): string }): Promise<Table>;

                      /**
                       * Takes a JSON download that is already parsed.
                       * @throws {TableError}
                       */
                      constructor(download: object);

                      /** The game's id. */
                      readonly variant: string;
                      /** What the hints play for: the best chance of shutting the box, or the lowest mean score. */
                      readonly objective: "shut" | "score";
                      /** The number of tiles in a row. */
                      readonly board: number;
                      /** The tiles of a row that are open as a turn starts, ascending. */
                      readonly start: readonly number[];
                      readonly rows: 1 | 2;
                      /** Those held as a turn starts, if the game has any. */
                      readonly power_ups?: readonly PowerUp[];
                      /** The number of dice in the game. */
                      readonly max_dice: number;
                      /** The number of sides of each die. */
                      readonly sides: number;

                      /**
                       * A position before the throw.
                       * @throws {QuestionError}
                       */
                      odds(position: Position): Odds;

                      /**
                       * The best move for a throw, or null if it has none and the turn is over.
                       * @throws {QuestionError}
                       */
                      bestMove(query: Position & Throw): Move | null;

                      /**
                       * Every legal move for a throw, best first. With none, the turn is over.
                       * @throws {QuestionError}
                       * @throws {TableError} unless the table was downloaded with `ranked`
                       */
                      moves(query: Position & Throw): RankedMove[];

                      /**
                       * A computer player's move for a throw.
                       * @throws {QuestionError}
                       * @throws {TableError} unless the table was downloaded with `ranked`
                       */
                      bot(query: Position & Throw & Bot): BotsMove;

                      /**
                       * How many dice a computer player throws.
                       * @throws {QuestionError}
                       * @throws {TableError} unless the table was downloaded with `ranked`
                       */
                      bot(query: Position & Bot): BotsDice;
                    }

                    /** The table could not be fetched, is not a whole JSON download, or lacks what a call needs. */
                    export class TableError extends Error {}

                    /** A parameter is unclear, or the position or the throw cannot arise in this game. */
                    export class QuestionError extends Error {
                      constructor(parameter: string, detail: string);
                      /** The parameter at fault. */
                      readonly parameter: string;
                    }
        '304': {$ref: '#/components/responses/NotModified'}
        '404': {$ref: '#/components/responses/NotFound'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
        '414': {$ref: '#/components/responses/UriTooLong'}
        '503': {$ref: '#/components/responses/Busy'}

components:
  parameters:
    Id:
      name: id
      in: path
      required: true
      description: The game's id or name.
      schema: {$ref: '#/components/schemas/VariantId'}
      example: 9-high_shut-any-sum
    Open:
      name: open
      in: query
      description: The open tiles, such as 1,2,5 or 1-6 or all, or a row of flags.
      schema: {$ref: '#/components/schemas/RowText'}
      example: 1,3,5,8
    Shut:
      name: shut
      in: query
      description: The shut tiles, in place of open.
      schema: {$ref: '#/components/schemas/RowText'}
    Variant:
      name: variant
      in: query
      description: 'A game''s id or name: all the rules in one. Any sent beside it must agree.'
      schema: {$ref: '#/components/schemas/VariantId'}
    Board:
      name: board
      in: query
      description: 'The number of tiles in a row: at most what the dice can total. Default `9`.'
      schema: {$ref: '#/components/schemas/Board'}
    OneDie:
      name: one_die
      in: query
      description: When fewer dice may, or must, be thrown. Default `high_shut`.
      schema: {$ref: '#/components/schemas/OneDie'}
    Moves:
      name: moves
      in: query
      description: Which tiles a throw may shut. Default `any`.
      schema: {$ref: '#/components/schemas/Moves'}
    Scoring:
      name: scoring
      in: query
      description: What the tiles left open cost. Default `sum`.
      schema: {$ref: '#/components/schemas/Scoring'}
    Objective:
      name: objective
      in: query
      description: 'What to play for: shut, unless target or payouts says otherwise.'
      schema: {$ref: '#/components/schemas/Objective'}
    Target:
      name: target
      in: query
      description: Play to end on this score or less. It conflicts with any other aim.
      schema: {$ref: '#/components/schemas/Score'}
    Exact:
      name: exact
      in: query
      description: Also give every figure as an exact fraction. Default `false`.
      schema: {type: boolean}
    Format:
      name: format
      in: query
      description: If it is left out, json, unless Accept asks for CSV.
      schema: {$ref: '#/components/schemas/Format'}
    BackOpen:
      name: back_open
      in: query
      description: With two rows, the open tiles of the back row.
      schema: {$ref: '#/components/schemas/RowText'}
    BackShut:
      name: back_shut
      in: query
      description: The shut tiles of the back row, in place of back_open.
      schema: {$ref: '#/components/schemas/RowText'}
    BackMask:
      name: back_mask
      in: query
      description: The back row as a mask, in place of back_open.
      schema: {type: integer, minimum: 0, maximum: 16777215}
    DiceSet:
      name: dice_set
      in: query
      description: The dice, such as 3d6, 2d8 or 1d20. Default `2d6`.
      schema: {$ref: '#/components/schemas/DiceSet'}
    OneDieLimit:
      name: one_die_limit
      in: query
      description: The highest tile (high_shut) or open total (low_total) that allows one die.
        If it is left out, the dice's number of sides.
      schema: {type: integer, minimum: 1, maximum: 300}
    Operations:
      name: operations
      in: query
      description: What the player may do with two dice to get a number. Default `add`.
      explode: false
      schema:
        type: array
        minItems: 1
        maxItems: 24
        items: {$ref: '#/components/schemas/Operation'}
    Rows:
      name: rows
      in: query
      description: 2 for a box with a back row. Default `1`.
      schema: {type: integer, minimum: 1, maximum: 2}
    Mask:
      name: mask
      in: query
      description: 'In place of open: bit t - 1 is set when tile t is open.'
      schema: {type: integer, minimum: 0, maximum: 16777215}
    Payouts:
      name: payouts
      in: query
      description: Play for the best expected prize, such as 0:10,1-4:2. Other scores pay 0.
      schema: {$ref: '#/components/schemas/PayoutsText'}
    DiceStrategy:
      name: dice_strategy
      in: query
      description: How many dice a rule of thumb throws. Default `fewest`.
      schema: {$ref: '#/components/schemas/DiceStrategy'}
    PowerUps:
      name: power_ups
      in: query
      description: The power-ups that a player holds as each turn starts, such as life,life,wild.
        They may also go beside a variant that has none.
      explode: false
      schema: {$ref: '#/components/schemas/PowerUps'}
    Held:
      name: held
      in: query
      description: With power_ups, those still unspent, or all, or none.
      schema: {$ref: '#/components/schemas/HeldText'}
    TableObjective:
      name: objective
      in: query
      description: What the table plays for. Default `shut`.
      schema: {$ref: '#/components/schemas/TableObjective'}
    Roll:
      name: roll
      in: query
      description: The total thrown. Send roll, or dice, or both if they agree.
      schema: {$ref: '#/components/schemas/Roll'}
      example: 8
    Dice:
      name: dice
      in: query
      description: The faces thrown, such as 5,3. Rules that read the faces need them.
      explode: false
      schema: {$ref: '#/components/schemas/Dice'}
    Scores:
      name: scores
      in: query
      description: The scores of the seats that have played, in order. Default none.
      explode: false
      schema:
        type: array
        maxItems: 24
        items: {$ref: '#/components/schemas/Score'}
    Distribution:
      name: distribution
      in: query
      description: Also give the chance of each of the mover's scores. Default `false`.
      schema: {type: boolean}
    Basis:
      name: basis
      in: query
      description: optimal is refused where it is too much work, and steady is quick. If it is
        left out, the best that there is.
      schema: {$ref: '#/components/schemas/Basis'}
    Explain:
      name: explain
      in: query
      description: Also give any working and, in a round, match, knockout or series, say why the
        best move beats each other one. Default `false`.
      schema: {type: boolean}
    Skills:
      name: skills
      in: query
      description: How often, in percent, each seat plays steadily and not at random, as the skill
        of /bot. In a race, the mover's and then each rival's.
      explode: false
      schema:
        type: array
        minItems: 1
        maxItems: 12
        items: {type: integer, minimum: 0, maximum: 100}
    Totals:
      name: totals
      in: query
      required: true
      description: Each seat's total so far, counting the finished turns of this round.
      explode: false
      schema:
        type: array
        minItems: 2
        maxItems: 12
        items: {$ref: '#/components/schemas/Score'}
      example: [12, 20]
    Seat:
      name: seat
      in: query
      description: The seat to move, counting from 1. Default `1`.
      schema: {type: integer, minimum: 1, maximum: 12}
  headers:
    ETag:
      description: Changes when the answer does, so it is the key for keeping a copy in step.
        It is weak when the body is compressed.
      required: true
      schema: {type: string}
      example: '"7433a28bb668761b1ab97197"'
    CacheControl:
      description: An answer may be kept for an hour. One about a game of the operator's own is
        `no-cache`, to be revalidated by its `ETag`.
      required: true
      schema: {type: string}
      example: public, max-age=3600
    RetryAfter:
      description: The seconds to wait.
      required: true
      schema: {type: integer}
      example: 2
    NoCache:
      description: The answer depends on the operator's own games, so revalidate it by its `ETag`.
      required: true
      schema: {type: string}
      example: no-cache
  responses:
    Page:
      description: The page. A query string is left to the page's own script.
      content:
        text/html:
          schema: {type: string}
          examples:
            reference:
              summary: GET /docs
              value: "<!doctype html>\n<html lang=\"en\">\n<head>\n  <meta charset=\"utf-8\">\n\
                \  <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
                \  <title>shutbox API reference</title>\n  <link rel=\"icon\" href=\"static/icon.svg\"\
                >\n  <link rel=\"stylesheet\" href=\"static/swagger-ui.css\">\n  <link rel=\"\
                stylesheet\" href=\"static/docs.css\">\n  <script src=\"static/docs-back.js\"\
                \ type=\"module\"></script>\n  <script src=\"static/swagger-ui-bundle.js\" defer></script>\n\
                \  <script src=\"static/docs.js\" type=\"module\"></script>\n</head>\n<body>\n\
                \  <nav><a href=\"./\">\u2190 Back to the explorer</a></nav>\n  <main id=\"reference\"\
                ></main>\n</body>\n</html>\n"
    NotModified:
      description: The tag in `If-None-Match` is still that of the answer.
    BadRequest:
      description: |
        A parameter is unknown, repeated, misspelled or out of range, or the JSON is bad. These too
        are 400, though the schemas accept them:
        - a `board` (even the default), tile, `roll`, `dice` or number of dice beyond what `dice_set`
          allows, and an id with such a board;
        - a row that does not have one entry for each tile of the board, or mixes its forms;
        - one of `rivals` whose tiles have different separators, as in `1,2;3,4`;
        - two fields of a `PolicyEntry` with one name, or with `otherwise`, an unknown one;
        - a score in `payouts` that is not a `Score`, or a prize that is too large or too fine.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            misspelled:
              summary: GET /best-move?open=all&roll=8&scorring=digital
              value:
                type: about:blank
                title: Bad Request
                status: 400
                detail: 'scorring: There is no such parameter here. Did you mean scoring?'
                errors:
                  - parameter: scorring
                    detail: There is no such parameter here. Did you mean scoring?
    NotFound:
      description: There is nothing of that name.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            variant:
              summary: GET /variants/13-never-any-sum
              value:
                type: about:blank
                title: Not Found
                status: 404
                detail: There is no such variant. Send an id such as 9-high_shut-any-sum, which
                  joins a board that the dice can total, one_die, moves, scoring and any house
                  rules, or one of classic, full_house, thai, double_shutter, twenty_twelve, classroom,
                  two_to_go, three_to_go, three_down, against_all_odds, even_stevens, unlucky_seven,
                  not '13-never-any-sum'. Either may end in up to 6 power-ups, as in classic-life_wild.
                errors: []
    RequestTimeout:
      description: The body did not arrive within 10 seconds.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            stalled:
              summary: POST /review
              description: With a body that stops coming.
              value:
                type: about:blank
                title: Request Timeout
                status: 408
                detail: The body did not arrive within 10 seconds.
                errors: []
    PreconditionFailed:
      description: '`If-Match` does not hold the answer''s strong `ETag`.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            changed:
              summary: GET /odds?open=all
              description: With another answer's tag in `If-Match`.
              value:
                type: about:blank
                title: Precondition Failed
                status: 412
                detail: If-Match does not hold this answer's strong ETag.
                errors: []
    ContentTooLarge:
      description: |
        The body is over 1 MiB, or 12 MiB for `/evaluate`. Or it is over 1 MiB and has more than
        140,000 `{`, 500,000 `[`, 650,000 `:`, 1,200,000 `,` or 10,000 different names of fields.
        Or it is a CSV with over 700,000 commas, semicolons, tabs and line ends in all.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            tooLong:
              summary: POST /review
              description: With a body that is over the limit.
              value:
                type: about:blank
                title: Content Too Large
                status: 413
                detail: The body is over the limit of 1 MiB.
                errors: []
    UriTooLong:
      description: The request line is over 4,094 bytes. The HTTP server says so itself, in HTML.
    UnsupportedMediaType:
      description: The body is compressed, or is not `application/json` (or for `/evaluate`, `text/csv`).
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            plainText:
              summary: POST /review
              description: 'With `Content-Type: text/plain`.'
              value:
                type: about:blank
                title: Unsupported Media Type
                status: 415
                detail: 'Send JSON, with Content-Type: application/json.'
                errors: []
    Unanswerable:
      description: |
        The request has no answer. Besides the causes that the operation lists:
        - not exactly one of `open`, `shut` and `mask` for each row, or no throw where one is needed;
        - a tile that is listed twice or is not on the board, or a range that runs backwards;
        - back tiles with one row, or a back tile that is shut behind an open one;
        - `variant` and a rule, or `roll` and `dice`, or `objective`, `target` and `payouts`, in conflict;
        - `objective=target` or `payout` without its parameter, or `payouts` that overlap;
        - a number of dice that `one_die` does not allow in the position;
        - `roll` without `dice` under rules that read the faces: `operations` other than `add`,
          `moves` other than `any` and `max_two`, and a `nudge`;
        - rules that read the faces, with over two dice, or such `operations` with such `moves`;
        - two rows with over 10 tiles, with `moves` that read the faces, or with `digital`; `digital`
          with over 12 tiles; `front_double` with one row;
        - a position without `held` in a game with power-ups, or `held` or `spends` with more than the
          game gives or in a game without any;
        - `power_ups` with two rows, or other than those of a `variant` that has some, or that make the
          game large: its positions count once for each `held`;
        - a large game, whose size (its positions times its throws, plus its legal moves) passes 6,000,000,
          if the server has no tables for it, or if the question needs more than a look-up. `/legal-moves`
          needs no tables. With them, `/best-move`, `/best-moves`, `/odds`, `/review` and `/variants/{id}`
          answer for `shut` and `score`, and so does `/score-distribution`, from the start or from up to
          12 open tiles;
        - a large game whose throws have over 30,000 moves from a full board.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            offTheBoard:
              summary: GET /best-move?open=1,11&roll=12
              value:
                type: about:blank
                title: Unprocessable Content
                status: 422
                detail: 'open: There is no tile 11 on this game''s board of 9. Check the tiles
                  and the rules.'
                errors:
                  - parameter: open
                    detail: There is no tile 11 on this game's board of 9. Check the tiles and
                      the rules.
                    code: off_the_board
    Busy:
      description: Too many heavy requests are waiting, or too many large bodies are in transit.
      headers:
        Retry-After: {$ref: '#/components/headers/RetryAfter'}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          examples:
            queueFull:
              summary: POST /best-moves
              description: While the queue is full.
              value:
                type: about:blank
                title: Service Unavailable
                status: 503
                detail: Too many heavy requests are waiting. Try again in 2 seconds.
                errors: []
  schemas:
    Board:
      type: integer
      minimum: 1
      maximum: 24
      description: The number of tiles in a row.
    OneDie:
      type: string
      enum: [high_shut, high_shut_forced, low_total, low_total_forced, any_time, never]
      description: |
        When fewer than all the dice may be thrown, tested afresh before each throw. `one_die_limit`
        takes the place of the 6. Of more dice, k may be thrown at up to k times that limit, and a
        `_forced` rule requires the fewest allowed. With two rows, only exposed tiles count.
        - `high_shut`: You may throw one die once every tile above 6 is shut.
        - `high_shut_forced`: You must throw one die once every tile above 6 is shut.
        - `low_total`: You may throw one die when the open tiles add up to 6 or less.
        - `low_total_forced`: You must throw one die when the open tiles add up to 6 or less.
        - `any_time`: You may throw one die or two on any throw.
        - `never`: You always throw two dice.
    Moves:
      type: string
      enum: [any, max_two, match_dice, thai, either_or_both]
      description: |
        Which open tiles a throw may shut. All but `any` and `max_two` read the faces.
        - `any`: Shut any open tiles that add up to the total.
        - `max_two`: Shut one or two open tiles that add up to the total.
        - `match_dice`: Shut the tile equal to the total, or both tiles equal to the two dice.
        - `thai`: Shut exactly one tile, equal to either die or to the total.
        - `either_or_both`: Shut the tile equal to the total, the tile of either die, or the tiles of both dice.
    Scoring:
      type: string
      enum: [sum, digital, count, front_double]
      description: |
        What the tiles left open cost. With 1, 5 and 9 open, `sum` scores 15, `digital` 159 and
        `count` 3. `sum` and `count` take two rows alike.
        - `sum`: Your score is the sum of the open tiles.
        - `digital`: Your score is the open tiles, ascending, written as one number.
        - `count`: Your score is the number of open tiles.
        - `front_double`: Your score is twice the sum of the open front tiles, plus the sum of the open back tiles.
    DiceSet:
      type: string
      pattern: ^[1-6]d(2[0-0]|[1-1][0-9]|[2-9])$
      description: 1 to 6 like dice of 2 to 20 sides, such as `3d6`. It sets the ranges of `roll`
        and `dice`.
    Operation:
      type: string
      enum: [add, subtract, multiply, divide]
      description: |
        `add`, `subtract`, `multiply` or `divide`. The player picks one for the two dice, and shuts
        tiles that add up to the result. The larger face comes first, a division must come out whole,
        and 0 shuts nothing. One die is its face.
    PowerUp:
      type: string
      enum: [life, rethrow, nudge, wild]
      description: |
        Each is spent once, after a throw, and a move spends at most one. A free move spends none.
        - `life`: if the throw has no free move, it shuts nothing and the player throws again.
        - `rethrow`: the same, after any throw.
        - `nudge`: turns one die up or down by one, to a face that it has, and plays the new throw.
          It reads the faces.
        - `wild`: shuts any one open tile, in place of the throw.
    PowerUps:
      type: array
      maxItems: 6
      items: {$ref: '#/components/schemas/PowerUp'}
      description: Power-ups, with repeats. Answers list them in the order of `PowerUp`, and requests
        in any.
    HeldText:
      type: string
      pattern: ^(all|none|(life|rethrow|nudge|wild)(,(life|rethrow|nudge|wild)){0,5})?$
      description: '`PowerUps` as text, such as `life,wild`, or `all` that the game gives, or
        `none`.'
    VariantId:
      type: string
      pattern: ^((2[0-4]|1[0-9]|[1-9])-(high_shut|high_shut_forced|low_total|low_total_forced|any_time|never)-(any|max_two|match_dice|thai|either_or_both)-(sum|digital|count|front_double)(-([1-6]d(20|1[0-9]|[2-9])))?(-(limit(300|[12][0-9][0-9]|[1-9][0-9]?)))?(-((add|subtract|multiply|divide)(_(add|subtract|multiply|divide))*))?(-(2rows))?|classic|full_house|thai|double_shutter|twenty_twelve|classroom|two_to_go|three_to_go|three_down|against_all_odds|even_stevens|unlucky_seven)(-(life|rethrow|nudge|wild)(_(life|rethrow|nudge|wild)){0,5})?$
      description: |
        `board`, `one_die`, `moves` and `scoring`, then any house rules that are not at their defaults,
        joined by hyphens: `9-high_shut-any-sum`, or `9-low_total-any-sum-2d8-limit5-add_subtract-2rows`.
        A request may also give one of the names that `/games` lists. A custom game's id is its name,
        and the spec that a server serves has the names of its operator's games too.

        Any power-ups end the id or the name: `9-high_shut-any-sum-life_life_wild`, or
        `two_to_go-nudge`. Answers have them in the order of `PowerUp`.
    VariantMoves:
      type: string
      enum: [any, max_two, match_dice, thai]
      description: The `moves` that the 864 variants have, which are `any`, `max_two`, `match_dice`
        and `thai`.
    VariantScoring:
      type: string
      enum: [sum, digital, count]
      description: The `scoring` that the 864 variants have, which is `sum`, `digital` or `count`.
    Objective:
      type: string
      enum: [shut, score, target, payout]
      description: |
        Every figure assumes that the player keeps to the objective until the turn ends.
        - `shut`: the highest chance of shutting the box, then the lowest expected score.
        - `score`: the lowest expected score, then the highest chance of shutting the box.
        - `target`: the highest chance of ending on `target` or less, then as `score`.
        - `payout`: the highest expected prize from `payouts`, then as `score`.

        Moves that are still equal go in house order: fewest tiles, then highest tiles, then those in
        front. Before that, a free move goes first, and others in the order of `PowerUp`. Equal throws
        go to the most dice.
    TableObjective:
      type: string
      enum: [shut, score]
      description: A table plays for `shut` or for `score`, as in `Objective`.
    StrategyName:
      type: string
      enum: [shut, score, fewest_tiles, highest_tile, lowest_tiles, most_tiles]
      description: |
        `shut` and `score` play perfectly for that objective. The others are rules of thumb, which
        pick the legal move with:
        - `fewest_tiles`: the fewest tiles, then the highest.
        - `highest_tile`: the highest tiles, compared from the largest down.
        - `lowest_tiles`: the lowest tiles, compared from the smallest up.
        - `most_tiles`: the most tiles, then the lowest, compared from the largest down.

        `dice_strategy` says how many dice they throw. They spend a power-up only if they have no free
        move, and then the first kind that they can.
    DiceStrategy:
      type: string
      enum: [fewest, most]
      description: |
        Without a rule of thumb to apply to, it is a 422.
        - `fewest`: the fewest allowed that can reach the exposed tiles' total, or else the most.
        - `most`: always as many as are allowed.
    RuleOfThumb:
      type: string
      enum: [fewest_tiles, highest_tile, lowest_tiles, most_tiles]
      description: '`fewest_tiles`, `highest_tile`, `lowest_tiles` or `most_tiles`, as in `StrategyName`.'
    RoundShutBox:
      type: string
      enum: [wins, scores_zero, wins_double]
      description: |
        - `wins`: a shut box wins at once, and later seats do not play.
        - `scores_zero`: it is only a score of 0, which can be tied.
        - `wins_double`: everyone stakes 1 and the lowest score takes the pot, but a shut box wins
          at once and collects 2 from every other player. All play for expected winnings.
    Ties:
      type: string
      enum: [split, earlier_seat]
      description: |
        - `split`: the seats with the lowest score share the win equally.
        - `earlier_seat`: the first of them to have played takes it.
    MatchShutBox:
      type: string
      enum: [scores_zero, wins]
      description: |
        With `wins`, a shut box wins the match at once, even from behind. With `scores_zero` it adds 0.
    SeriesShutBox:
      type: string
      enum: [wins, scores_zero]
      description: |
        With `wins`, a shut box wins the round at once. With `scores_zero` it can be tied.
    Out:
      type: string
      enum: [reaches, passes]
      description: A player is out when his total `reaches` the limit, or only when it `passes`
        it.
    Role:
      type: string
      enum: [shutter, opener]
      description: In the long game the `shutter` shuts tiles, and the `opener` reopens them.
    Stuck:
      type: string
      enum: [misses, out]
      description: |
        - `misses`: a throw with no move only passes the dice.
        - `out`: it fixes that player's score. When all are out, the lowest wins.
    ContestName:
      type: string
      enum: [round, match, knockout, series]
      description: '`round`, `match`, `knockout` or `series`, as under `/contests`.'
    Basis:
      type: string
      enum: [optimal, steady]
      description: |
        - `optimal`: every player plays perfectly for the contest until it ends.
        - `steady`: every seat ignores the standings, and plays as `/bot` does with `objective=score`
          at its entry in `skills`, or at 100. A race has its own form of this.

        Under `steady`, `win_probabilities` and `start_win_probabilities` suppose that the mover too
        plays so, and are for win bars. All other figures suppose that he plays this turn perfectly,
        and are for hints and grading.

        Without `skills` or `basis=steady`, a turn that ends the contest whatever it scores is
        `optimal`. So is any other if the work that is left is within a bound. That goes by the game's
        size, its number of dice d, its number of possible scores s and its highest score h.

        - A round of n players, or a series of two: (30 + turns * s) * (size + n * s) is at most
          200,000,000. Turns is n (n - 1) / 2, or n - 1 with `ties=earlier_seat`, and 4 for a series.
          Two players on one built-in row of 9 tiles are always within it. So are a series of two
          and rounds of up to 6 on 9, 10 or 12 tiles with `any` moves, `sum` scoring, no house rules,
          and `one_die` of `high_shut`, `low_total`, `low_total_forced` or `never`.
        - A match or knockout with two left: (30 + turns) * (size + 3,000) * max(d, 2) is at most
          2,800,000,000. If the players are a and b points short of `until`, turns is h + 8 a b. With t
          turns after this one, it is h t t / 2, rounded down. In a knockout in which a and b more
          points would put them out, a being the fewer, it is 4 a (2 b - a).
    Format:
      type: string
      enum: [json, csv]
      description: With `csv` the body is text, and each figure of `exact` in `json` is a column
        such as `exact_probability`.
    TileText:
      type: string
      pattern: ^(all|none|(2[0-4]|[1-1][0-9]|[1-9])(-(2[0-4]|[1-1][0-9]|[1-9]))?([,; ] ?(2[0-4]|[1-1][0-9]|[1-9])(-(2[0-4]|[1-1][0-9]|[1-9]))?){0,23},?)?$
      description: Tiles and ranges such as `1,2,5` or `1-4,9`, or `all`, or `none`.
    RowText:
      type: string
      pattern: ^(all|none|(2[0-4]|[1-1][0-9]|[1-9])(-(2[0-4]|[1-1][0-9]|[1-9]))?([,; ] ?(2[0-4]|[1-1][0-9]|[1-9])(-(2[0-4]|[1-1][0-9]|[1-9]))?){0,23},?|(2[0-4]|[1-1][0-9]|[0-9])(,(2[0-4]|[1-1][0-9]|[0-9])){0,23}|(true|false)(,(true|false)){0,23})?$
      description: |
        As `TileText`, or a row with one entry for each tile of the board, from tile 1: all `true` or
        `false`, all `1` or `0`, or each the tile's own number or `0`. A true entry puts the tile in
        the list. A list is a row only if it has a `0`, `true` or `false`, or is exactly `board` ones.
    Tile:
      type: integer
      minimum: 1
      maximum: 24
      description: A tile's number.
    Tiles:
      type: array
      maxItems: 24
      items: {$ref: '#/components/schemas/Tile'}
      description: Tiles, ascending in answers.
    Roll:
      type: integer
      minimum: 1
      maximum: 120
      description: The total thrown.
    Dice:
      type: array
      minItems: 1
      maxItems: 6
      items: {type: integer, minimum: 1, maximum: 20}
      description: The faces thrown.
    DiceCount:
      type: integer
      minimum: 1
      maximum: 6
      description: The number of dice thrown.
    BestDiceCount:
      type: integer
      minimum: 1
      maximum: 3
      nullable: true
      description: The best number of dice to throw next, or null if there is no tile to clear.
    Score:
      type: integer
      format: int64
      minimum: 0
      maximum: 123456789101112
      description: A score.
    Payouts:
      type: object
      minProperties: 1
      maxProperties: 200
      additionalProperties:
        type: number
        format: double
        minimum: -1000000000
        maximum: 1000000000
      description: |
        The prize for each final score (`0`) or range of scores (`1-4`). Others pay 0. A prize has up
        to six decimals, which are read exactly.
    PayoutsText:
      type: string
      pattern: ^(0|[1-9][0-9]{0,14})(-(0|[1-9][0-9]{0,14}))?:-?[0-9]{1,10}(\.[0-9]{1,6})?(,(0|[1-9][0-9]{0,14})(-(0|[1-9][0-9]{0,14}))?:-?[0-9]{1,10}(\.[0-9]{1,6})?){0,199}$
      description: '`Payouts` as text, such as `0:10,1-4:2`.'
    Probability:
      type: number
      format: double
      minimum: 0
      maximum: 1
      description: A chance.
    Seat:
      type: integer
      minimum: 1
      maximum: 12
      description: A seat, counting from 1.
    WinProbabilities:
      type: array
      description: Every seat's chance, in order. They add up to 1.
      items: {$ref: '#/components/schemas/Probability'}
    Loss:
      type: number
      format: double
      minimum: 0
      description: How much worse than the best choice, in the unit that is played for.
    Exact:
      type: object
      description: With `exact=true`, the figures beside it as reduced fractions, by the same
        names.
      additionalProperties: {type: string, pattern: '^-?[0-9]+(/[0-9]+)?$'}
    BestMovesRequest:
      type: object
      description: A batch.
      additionalProperties: false
      required: [queries]
      properties:
        queries:
          description: An array of /best-move queries.
          type: array
          maxItems: 1000
          items: {$ref: '#/components/schemas/BestMoveQuery'}
    BestMoveQuery:
      type: object
      description: The parameters of `/best-move`.
      additionalProperties: false
      properties:
        open:
          description: The open tiles, such as 1,2,5 or 1-6 or all, or a row of flags.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        shut:
          description: The shut tiles, in place of open.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        roll:
          description: The total thrown. Send roll, or dice, or both if they agree.
          oneOf:
            - $ref: '#/components/schemas/Roll'
            - {type: string, nullable: true, enum: [null]}
        dice:
          description: The faces thrown, such as 5,3. Rules that read the faces need them.
          oneOf:
            - $ref: '#/components/schemas/Dice'
            - {type: string, nullable: true, enum: [null]}
        variant:
          description: 'A game''s id or name: all the rules in one. Any sent beside it must agree.'
          oneOf:
            - $ref: '#/components/schemas/VariantId'
            - {type: string, nullable: true, enum: [null]}
        board:
          description: 'The number of tiles in a row: at most what the dice can total. Default
            `9`.'
          oneOf:
            - $ref: '#/components/schemas/Board'
            - {type: string, nullable: true, enum: [null]}
        one_die:
          description: When fewer dice may, or must, be thrown. Default `high_shut`.
          oneOf:
            - $ref: '#/components/schemas/OneDie'
            - {type: string, nullable: true, enum: [null]}
        moves:
          description: Which tiles a throw may shut. Default `any`.
          oneOf:
            - $ref: '#/components/schemas/Moves'
            - {type: string, nullable: true, enum: [null]}
        scoring:
          description: What the tiles left open cost. Default `sum`.
          oneOf:
            - $ref: '#/components/schemas/Scoring'
            - {type: string, nullable: true, enum: [null]}
        objective:
          description: 'What to play for: shut, unless target or payouts says otherwise.'
          oneOf:
            - $ref: '#/components/schemas/Objective'
            - {type: string, nullable: true, enum: [null]}
        target:
          description: Play to end on this score or less. It conflicts with any other aim.
          oneOf:
            - $ref: '#/components/schemas/Score'
            - {type: string, nullable: true, enum: [null]}
        exact:
          description: Also give every figure as an exact fraction. Default `false`.
          type: boolean
          nullable: true
        back_open:
          description: With two rows, the open tiles of the back row.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        back_shut:
          description: The shut tiles of the back row, in place of back_open.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        back_mask:
          description: The back row as a mask, in place of back_open.
          type: integer
          minimum: 0
          maximum: 16777215
          nullable: true
        dice_set:
          description: The dice, such as 3d6, 2d8 or 1d20. Default `2d6`.
          oneOf:
            - $ref: '#/components/schemas/DiceSet'
            - {type: string, nullable: true, enum: [null]}
        one_die_limit:
          description: The highest tile (high_shut) or open total (low_total) that allows one
            die. If it is left out, the dice's number of sides.
          type: integer
          minimum: 1
          maximum: 300
          nullable: true
        operations:
          description: What the player may do with two dice to get a number. Default `add`.
          type: array
          minItems: 1
          maxItems: 24
          items: {$ref: '#/components/schemas/Operation'}
          nullable: true
        rows:
          description: 2 for a box with a back row. Default `1`.
          type: integer
          minimum: 1
          maximum: 2
          nullable: true
        mask:
          description: 'In place of open: bit t - 1 is set when tile t is open.'
          type: integer
          minimum: 0
          maximum: 16777215
          nullable: true
        payouts:
          description: Play for the best expected prize, such as 0:10,1-4:2. Other scores pay
            0.
          oneOf:
            - $ref: '#/components/schemas/PayoutsInput'
            - {type: string, nullable: true, enum: [null]}
        explain:
          description: Also say why the best move beats each other one, with any working. Default
            `false`.
          type: boolean
          nullable: true
        power_ups:
          description: The power-ups that a player holds as each turn starts, such as life,life,wild.
            They may also go beside a variant that has none.
          oneOf:
            - $ref: '#/components/schemas/PowerUps'
            - {type: string, nullable: true, enum: [null]}
        held:
          description: With power_ups, those still unspent, or all, or none.
          oneOf:
            - $ref: '#/components/schemas/PowerUps'
            - {type: string, nullable: true, enum: [null]}
    ReviewRequest:
      type: object
      description: The rules and aim are as for `/best-move`. With no position, the board is full.
      additionalProperties: false
      required: [steps]
      properties:
        steps:
          description: An array of throws and moves.
          type: array
          maxItems: 24
          items: {$ref: '#/components/schemas/Step'}
        open:
          description: The open tiles, such as 1,2,5 or 1-6 or all, or a row of flags.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        shut:
          description: The shut tiles, in place of open.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        variant:
          description: 'A game''s id or name: all the rules in one. Any sent beside it must agree.'
          oneOf:
            - $ref: '#/components/schemas/VariantId'
            - {type: string, nullable: true, enum: [null]}
        board:
          description: 'The number of tiles in a row: at most what the dice can total. Default
            `9`.'
          oneOf:
            - $ref: '#/components/schemas/Board'
            - {type: string, nullable: true, enum: [null]}
        one_die:
          description: When fewer dice may, or must, be thrown. Default `high_shut`.
          oneOf:
            - $ref: '#/components/schemas/OneDie'
            - {type: string, nullable: true, enum: [null]}
        moves:
          description: Which tiles a throw may shut. Default `any`.
          oneOf:
            - $ref: '#/components/schemas/Moves'
            - {type: string, nullable: true, enum: [null]}
        scoring:
          description: What the tiles left open cost. Default `sum`.
          oneOf:
            - $ref: '#/components/schemas/Scoring'
            - {type: string, nullable: true, enum: [null]}
        objective:
          description: 'What to play for: shut, unless target or payouts says otherwise.'
          oneOf:
            - $ref: '#/components/schemas/Objective'
            - {type: string, nullable: true, enum: [null]}
        target:
          description: Play to end on this score or less. It conflicts with any other aim.
          oneOf:
            - $ref: '#/components/schemas/Score'
            - {type: string, nullable: true, enum: [null]}
        exact:
          description: Also give every figure as an exact fraction. Default `false`.
          type: boolean
          nullable: true
        back_open:
          description: With two rows, the open tiles of the back row.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        back_shut:
          description: The shut tiles of the back row, in place of back_open.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        back_mask:
          description: The back row as a mask, in place of back_open.
          type: integer
          minimum: 0
          maximum: 16777215
          nullable: true
        dice_set:
          description: The dice, such as 3d6, 2d8 or 1d20. Default `2d6`.
          oneOf:
            - $ref: '#/components/schemas/DiceSet'
            - {type: string, nullable: true, enum: [null]}
        one_die_limit:
          description: The highest tile (high_shut) or open total (low_total) that allows one
            die. If it is left out, the dice's number of sides.
          type: integer
          minimum: 1
          maximum: 300
          nullable: true
        operations:
          description: What the player may do with two dice to get a number. Default `add`.
          type: array
          minItems: 1
          maxItems: 24
          items: {$ref: '#/components/schemas/Operation'}
          nullable: true
        rows:
          description: 2 for a box with a back row. Default `1`.
          type: integer
          minimum: 1
          maximum: 2
          nullable: true
        mask:
          description: 'In place of open: bit t - 1 is set when tile t is open.'
          type: integer
          minimum: 0
          maximum: 16777215
          nullable: true
        payouts:
          description: Play for the best expected prize, such as 0:10,1-4:2. Other scores pay
            0.
          oneOf:
            - $ref: '#/components/schemas/PayoutsInput'
            - {type: string, nullable: true, enum: [null]}
        power_ups:
          description: The power-ups that a player holds as each turn starts, such as life,life,wild.
            They may also go beside a variant that has none.
          oneOf:
            - $ref: '#/components/schemas/PowerUps'
            - {type: string, nullable: true, enum: [null]}
        held:
          description: With power_ups, those still unspent, or all, or none.
          oneOf:
            - $ref: '#/components/schemas/PowerUps'
            - {type: string, nullable: true, enum: [null]}
    Step:
      type: object
      description: |
        A throw and the tiles shut, which are `[]` for a throw that ended the turn. The throw is
        `dice`, or `roll` with an optional `dice_count`. Without that, the best count that can make
        the roll is assumed. A move that uses a power-up must say so in `spends`, and the tiles of a
        life or a re-throw are `[]`.
      additionalProperties: false
      required: [tiles]
      properties:
        dice:
          description: The faces thrown, such as 5,3. Rules that read the faces need them.
          oneOf:
            - $ref: '#/components/schemas/Dice'
            - {type: string, nullable: true, enum: [null]}
        roll:
          description: The total thrown. Send roll, or dice, or both if they agree.
          oneOf:
            - $ref: '#/components/schemas/Roll'
            - {type: string, nullable: true, enum: [null]}
        dice_count:
          description: How many dice were thrown, if roll leaves that open.
          oneOf:
            - $ref: '#/components/schemas/DiceCount'
            - {type: string, nullable: true, enum: [null]}
        tiles: {$ref: '#/components/schemas/TileInput'}
        back_tiles:
          description: With two rows, the back tiles shut.
          oneOf:
            - $ref: '#/components/schemas/TileInput'
            - {type: string, nullable: true, enum: [null]}
        spends:
          description: The power-up spent. Without it, the move is free.
          oneOf:
            - $ref: '#/components/schemas/PowerUp'
            - {type: string, nullable: true, enum: [null]}
    EvaluateRequest:
      type: object
      description: The rules and aim are as for `/best-move`. With no position, the board is full.
      additionalProperties: false
      properties:
        positions:
          description: The policy, as in a JSON download.
          type: array
          maxItems: 131072
          items: {$ref: '#/components/schemas/PolicyEntry'}
          nullable: true
        otherwise:
          description: The rule of thumb for every choice left out.
          oneOf:
            - $ref: '#/components/schemas/RuleOfThumb'
            - {type: string, nullable: true, enum: [null]}
        max_mistakes:
          description: How many mistakes to list. Default `20`.
          type: integer
          minimum: 0
          maximum: 1000
          nullable: true
        back_open:
          description: With two rows, the open tiles of the back row.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        back_shut:
          description: The shut tiles of the back row, in place of back_open.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        back_mask:
          description: The back row as a mask, in place of back_open.
          type: integer
          minimum: 0
          maximum: 16777215
          nullable: true
        variant:
          description: 'A game''s id or name: all the rules in one. Any sent beside it must agree.'
          oneOf:
            - $ref: '#/components/schemas/VariantId'
            - {type: string, nullable: true, enum: [null]}
        board:
          description: 'The number of tiles in a row: at most what the dice can total. Default
            `9`.'
          oneOf:
            - $ref: '#/components/schemas/Board'
            - {type: string, nullable: true, enum: [null]}
        one_die:
          description: When fewer dice may, or must, be thrown. Default `high_shut`.
          oneOf:
            - $ref: '#/components/schemas/OneDie'
            - {type: string, nullable: true, enum: [null]}
        moves:
          description: Which tiles a throw may shut. Default `any`.
          oneOf:
            - $ref: '#/components/schemas/Moves'
            - {type: string, nullable: true, enum: [null]}
        scoring:
          description: What the tiles left open cost. Default `sum`.
          oneOf:
            - $ref: '#/components/schemas/Scoring'
            - {type: string, nullable: true, enum: [null]}
        dice_set:
          description: The dice, such as 3d6, 2d8 or 1d20. Default `2d6`.
          oneOf:
            - $ref: '#/components/schemas/DiceSet'
            - {type: string, nullable: true, enum: [null]}
        one_die_limit:
          description: The highest tile (high_shut) or open total (low_total) that allows one
            die. If it is left out, the dice's number of sides.
          type: integer
          minimum: 1
          maximum: 300
          nullable: true
        operations:
          description: What the player may do with two dice to get a number. Default `add`.
          type: array
          minItems: 1
          maxItems: 24
          items: {$ref: '#/components/schemas/Operation'}
          nullable: true
        rows:
          description: 2 for a box with a back row. Default `1`.
          type: integer
          minimum: 1
          maximum: 2
          nullable: true
        open:
          description: The open tiles, such as 1,2,5 or 1-6 or all, or a row of flags.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        shut:
          description: The shut tiles, in place of open.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        mask:
          description: 'In place of open: bit t - 1 is set when tile t is open.'
          type: integer
          minimum: 0
          maximum: 16777215
          nullable: true
        objective:
          description: 'What to play for: shut, unless target or payouts says otherwise.'
          oneOf:
            - $ref: '#/components/schemas/Objective'
            - {type: string, nullable: true, enum: [null]}
        target:
          description: Play to end on this score or less. It conflicts with any other aim.
          oneOf:
            - $ref: '#/components/schemas/Score'
            - {type: string, nullable: true, enum: [null]}
        payouts:
          description: Play for the best expected prize, such as 0:10,1-4:2. Other scores pay
            0.
          oneOf:
            - $ref: '#/components/schemas/PayoutsInput'
            - {type: string, nullable: true, enum: [null]}
        exact:
          description: Also give every figure as an exact fraction. Default `false`.
          type: boolean
          nullable: true
        start:
          description: The game's starting tiles, as in a download. They must agree.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        dice_strategy:
          description: How many dice a rule of thumb throws. Default `fewest`.
          oneOf:
            - $ref: '#/components/schemas/DiceStrategy'
            - {type: string, nullable: true, enum: [null]}
        distribution:
          description: Also give the chance of each final score. Default `false`.
          type: boolean
          nullable: true
        power_ups:
          description: The power-ups that a player holds as each turn starts, such as life,life,wild.
            They may also go beside a variant that has none.
          oneOf:
            - $ref: '#/components/schemas/PowerUps'
            - {type: string, nullable: true, enum: [null]}
        held:
          description: With power_ups, those still unspent, or all, or none.
          oneOf:
            - $ref: '#/components/schemas/PowerUps'
            - {type: string, nullable: true, enum: [null]}
        format_version: {description: It is ignored., nullable: true}
        throws: {description: It is ignored., nullable: true}
    PolicyEntry:
      type: object
      description: |
        The choices in one position, as a row of the JSON download or of the CSV download. A move is
        its tiles, or a row as in `RowText`. Columns such as `move_7`, `move_3_5`, `back_move_7` and
        `spends_7` are read, and a cell that is empty or NaN is no entry. An empty `open`, `back_open`
        or `held` lists nothing, and a row with only empty cells is no row. A name's letter case and
        surrounding spaces do not matter.

        Without `otherwise`, other fields are ignored. With it they get 400, but for the downloads'
        own fields, a CSV's unnamed index column, and any whose name starts with `_`.
      additionalProperties: true
      required: [open]
      properties:
        open: {$ref: '#/components/schemas/RowInput'}
        back_open:
          description: With two rows, the open tiles of the back row.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        best_moves:
          description: The tiles to shut, by throw.
          type: object
          additionalProperties:
            type: array
            maxItems: 24
            items: {type: integer, minimum: 0, maximum: 24}
          nullable: true
        back_best_moves:
          description: With two rows, the back tiles to shut, by throw.
          type: object
          additionalProperties:
            type: array
            maxItems: 24
            items: {type: integer, minimum: 0, maximum: 24}
          nullable: true
        best_dice_count:
          description: How many dice to throw.
          oneOf:
            - $ref: '#/components/schemas/DiceCount'
            - {type: string, nullable: true, enum: [null]}
        held:
          description: With power_ups, those still unspent, or all, or none.
          oneOf:
            - $ref: '#/components/schemas/PowerUps'
            - {type: string, nullable: true, enum: [null]}
        best_spends:
          description: With power_ups, the one to spend, by throw. Null is none.
          type: object
          additionalProperties:
            type: string
            pattern: ^(life|rethrow|nudge|wild)$
            nullable: true
          nullable: true
    ContestReviewRequest:
      type: object
      description: |
        Which parameters are needed, and their defaults, go by `contest`. With no position, the board
        is full.
      additionalProperties: false
      required: [contest, turns]
      properties:
        contest: {$ref: '#/components/schemas/ContestName'}
        turns:
          description: The turns, in the order of play.
          type: array
          minItems: 1
          maxItems: 240
          items: {$ref: '#/components/schemas/Turn'}
        back_open:
          description: With two rows, the open tiles of the back row.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        back_shut:
          description: The shut tiles of the back row, in place of back_open.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        back_mask:
          description: The back row as a mask, in place of back_open.
          type: integer
          minimum: 0
          maximum: 16777215
          nullable: true
        variant:
          description: 'A game''s id or name: all the rules in one. Any sent beside it must agree.'
          oneOf:
            - $ref: '#/components/schemas/VariantId'
            - {type: string, nullable: true, enum: [null]}
        board:
          description: 'The number of tiles in a row: at most what the dice can total. Default
            `9`.'
          oneOf:
            - $ref: '#/components/schemas/Board'
            - {type: string, nullable: true, enum: [null]}
        one_die:
          description: When fewer dice may, or must, be thrown. Default `high_shut`.
          oneOf:
            - $ref: '#/components/schemas/OneDie'
            - {type: string, nullable: true, enum: [null]}
        moves:
          description: Which tiles a throw may shut. Default `any`.
          oneOf:
            - $ref: '#/components/schemas/Moves'
            - {type: string, nullable: true, enum: [null]}
        scoring:
          description: What the tiles left open cost. Default `sum`.
          oneOf:
            - $ref: '#/components/schemas/Scoring'
            - {type: string, nullable: true, enum: [null]}
        dice_set:
          description: The dice, such as 3d6, 2d8 or 1d20. Default `2d6`.
          oneOf:
            - $ref: '#/components/schemas/DiceSet'
            - {type: string, nullable: true, enum: [null]}
        one_die_limit:
          description: The highest tile (high_shut) or open total (low_total) that allows one
            die. If it is left out, the dice's number of sides.
          type: integer
          minimum: 1
          maximum: 300
          nullable: true
        operations:
          description: What the player may do with two dice to get a number. Default `add`.
          type: array
          minItems: 1
          maxItems: 24
          items: {$ref: '#/components/schemas/Operation'}
          nullable: true
        rows:
          description: 2 for a box with a back row. Default `1`.
          type: integer
          minimum: 1
          maximum: 2
          nullable: true
        open:
          description: The open tiles, such as 1,2,5 or 1-6 or all, or a row of flags.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        shut:
          description: The shut tiles, in place of open.
          oneOf:
            - $ref: '#/components/schemas/RowInput'
            - {type: string, nullable: true, enum: [null]}
        mask:
          description: 'In place of open: bit t - 1 is set when tile t is open.'
          type: integer
          minimum: 0
          maximum: 16777215
          nullable: true
        scores:
          description: The scores of the seats that have played, in order.
          type: array
          maxItems: 24
          items: {$ref: '#/components/schemas/Score'}
          nullable: true
        wins_needed:
          description: 'The rounds to win: 3 for best of five.'
          type: integer
          minimum: 1
          maximum: 10
          nullable: true
        wins:
          description: The rounds won so far, one number for each seat.
          type: array
          minItems: 2
          maxItems: 6
          items: {type: integer, minimum: 0, maximum: 10}
          nullable: true
        shut_box:
          description: What shutting the box earns.
          oneOf:
            - $ref: '#/components/schemas/RoundShutBox'
            - {type: string, nullable: true, enum: [null]}
        totals:
          description: Each seat's total so far, counting the finished turns of this round.
          type: array
          minItems: 2
          maxItems: 12
          items: {$ref: '#/components/schemas/Score'}
          nullable: true
        seat:
          description: The seat to move, counting from 1.
          type: integer
          minimum: 1
          maximum: 12
          nullable: true
        limit:
          description: The total that puts a player out.
          type: integer
          minimum: 1
          maximum: 200
          nullable: true
        out:
          description: Whether a total must reach the limit or pass it.
          oneOf:
            - $ref: '#/components/schemas/Out'
            - {type: string, nullable: true, enum: [null]}
        rounds_left:
          description: The rounds to play, counting this one.
          type: integer
          minimum: 1
          maximum: 20
          nullable: true
        until:
          description: 'In place of rounds_left: it ends with the round in which a total reaches
            this.'
          type: integer
          minimum: 1
          maximum: 200
          nullable: true
        players:
          description: The number of seats.
          type: integer
          minimum: 2
          maximum: 12
          nullable: true
        basis:
          description: optimal is refused where it is too much work, and steady is quick. If it
            is left out, the best that there is.
          oneOf:
            - $ref: '#/components/schemas/Basis'
            - {type: string, nullable: true, enum: [null]}
        ties:
          description: Who wins if several seats have the lowest score.
          oneOf:
            - $ref: '#/components/schemas/Ties'
            - {type: string, nullable: true, enum: [null]}
        skills:
          description: How often, in percent, each seat plays steadily and not at random, as the
            skill of /bot. In a race, the mover's and then each rival's.
          type: array
          minItems: 1
          maxItems: 12
          items: {type: integer, minimum: 0, maximum: 100}
          nullable: true
        power_ups:
          description: The power-ups that a player holds as each turn starts, such as life,life,wild.
            They may also go beside a variant that has none.
          oneOf:
            - $ref: '#/components/schemas/PowerUps'
            - {type: string, nullable: true, enum: [null]}
        held:
          description: With power_ups, those still unspent, or all, or none.
          oneOf:
            - $ref: '#/components/schemas/PowerUps'
            - {type: string, nullable: true, enum: [null]}
    Turn:
      type: object
      description: One player's turn.
      additionalProperties: false
      required: [steps]
      properties:
        steps:
          description: An array of throws and moves.
          type: array
          maxItems: 24
          items: {$ref: '#/components/schemas/Step'}
    TileInput:
      oneOf:
        - type: array
          maxItems: 24
          items: {type: integer, minimum: 0, maximum: 24}
        - type: array
          minItems: 1
          maxItems: 24
          items: {type: boolean}
        - $ref: '#/components/schemas/RowText'
        - $ref: '#/components/schemas/Tile'
      description: A move's tiles or its row, as an array or as in a query string, or a lone tile.
    RowInput:
      oneOf:
        - type: array
          maxItems: 24
          items: {type: integer, minimum: 0, maximum: 24}
        - type: array
          minItems: 1
          maxItems: 24
          items: {type: boolean}
        - $ref: '#/components/schemas/RowText'
        - $ref: '#/components/schemas/Tile'
      description: Tiles or a row, as an array or as in a query string, or a lone tile. See `RowText`.
    PayoutsInput:
      oneOf:
        - $ref: '#/components/schemas/Payouts'
        - $ref: '#/components/schemas/PayoutsText'
      description: A prize table, as an object or as in a query string.
    PositionFields:
      type: object
      description: The position that was asked about. `score` is its score if the turn ended now.
      required: [variant, open, score]
      properties:
        variant: {$ref: '#/components/schemas/VariantId'}
        open: {$ref: '#/components/schemas/Tiles'}
        score: {$ref: '#/components/schemas/Score'}
        back_open: {$ref: '#/components/schemas/Tiles'}
        held: {$ref: '#/components/schemas/PowerUps'}
    AimFields:
      type: object
      description: The aim that was played for. `target` and `payouts` come only with their objectives.
      required: [objective]
      properties:
        objective: {$ref: '#/components/schemas/Objective'}
        target: {$ref: '#/components/schemas/Score'}
        payouts: {$ref: '#/components/schemas/Payouts'}
    ThrowFields:
      type: object
      description: The throw. `dice` comes only if the faces were sent, or listed by `/odds`.
      required: [roll]
      properties:
        roll: {$ref: '#/components/schemas/Roll'}
        dice: {$ref: '#/components/schemas/Dice'}
    Figures:
      type: object
      required: [shut_probability, expected_score]
      properties:
        shut_probability:
          type: number
          format: double
          minimum: 0
          maximum: 1
          description: The chance of shutting the box.
        expected_score:
          type: number
          format: double
          minimum: 0
          description: The mean final score.
        exact: {$ref: '#/components/schemas/Exact'}
    AimFigures:
      allOf:
        - $ref: '#/components/schemas/Figures'
        - type: object
          properties:
            target_probability:
              type: number
              format: double
              minimum: 0
              maximum: 1
              description: With `objective=target`, the chance of ending on the target or less.
            expected_payout:
              type: number
              format: double
              description: With `objective=payout`, the mean prize.
    RankFields:
      type: object
      required: [next_dice_count, loss, optimal]
      properties:
        next_dice_count: {$ref: '#/components/schemas/BestDiceCount'}
        loss: {$ref: '#/components/schemas/Loss'}
        optimal: {type: boolean, description: Whether the loss is 0.}
        working:
          type: string
          description: "In a game with `operations`, the arithmetic, such as `6 \xD7 5 = 30 =\
            \ 9 + 10 + 11`. A hint has it with `explain=true`, and a review always."
    ContestFigures:
      type: object
      required: [win_probability]
      properties:
        win_probability:
          type: number
          format: double
          minimum: 0
          maximum: 1
          description: The mover's chance. Players who tie for a win share it equally.
        expected_winnings:
          type: number
          format: double
          description: With `wins_double`, the mover's net winnings in stakes; the unit of `loss`.
    HouseRules:
      type: object
      description: The game's house rules, also those that are at their defaults. `power_ups`
        comes only if it has some.
      required: [dice_set, one_die_limit, operations, rows]
      properties:
        dice_set: {$ref: '#/components/schemas/DiceSet'}
        one_die_limit:
          type: integer
          description: The limit in `high_shut` and `low_total`.
        operations:
          type: array
          description: What may be done with two dice.
          items: {$ref: '#/components/schemas/Operation'}
        rows: {type: integer, description: '1, or 2 with a back row.'}
        power_ups: {$ref: '#/components/schemas/PowerUps'}
    TurnAccount:
      type: object
      description: How a turn went. `leaves` is what is open at its end, and `keeps` what is unspent.
      required: [start_value, end_value, total_loss, total_luck, leaves, final_score]
      properties:
        start_value:
          type: number
          format: double
          description: The value before any throw.
        end_value:
          type: number
          format: double
          description: The value after the last step.
        total_loss:
          type: number
          format: double
          minimum: 0
          description: Every `loss` and `dice_loss`.
        total_luck:
          type: number
          format: double
          description: The sum of every `luck`.
        leaves: {$ref: '#/components/schemas/Tiles'}
        final_score:
          type: integer
          format: int64
          nullable: true
          description: Null while the turn goes on.
        back_leaves: {$ref: '#/components/schemas/Tiles'}
        keeps: {$ref: '#/components/schemas/PowerUps'}
    SpendingFields:
      type: object
      description: |
        With power-ups, what a move `spends`, and what the player then `keeps`, even once the box
        is shut. The `tiles` of a life or a re-throw are empty.
      properties:
        spends:
          description: Null for a free move.
          oneOf:
            - $ref: '#/components/schemas/PowerUp'
            - {type: string, nullable: true, enum: [null]}
        keeps: {$ref: '#/components/schemas/PowerUps'}
        nudged:
          type: array
          description: 'With a nudge, the faces after it: the lowest that allow the move, ascending.'
          items: {type: integer}
    LegalMove:
      description: The `tiles` that a move turns over, and the open tiles that it `leaves`.
      allOf:
        - type: object
          required: [tiles, leaves]
          properties:
            tiles: {$ref: '#/components/schemas/Tiles'}
            leaves: {$ref: '#/components/schemas/Tiles'}
            back_tiles: {$ref: '#/components/schemas/Tiles'}
            back_leaves: {$ref: '#/components/schemas/Tiles'}
        - $ref: '#/components/schemas/SpendingFields'
    Move:
      description: A move, with the figures of the position that it leaves.
      allOf:
        - $ref: '#/components/schemas/LegalMove'
        - $ref: '#/components/schemas/RankFields'
        - $ref: '#/components/schemas/AimFigures'
        - $ref: '#/components/schemas/Explanation'
    Explanation:
      description: With `explain=true`. Each move but the best has the reason why the best beats
        it.
      allOf:
        - $ref: '#/components/schemas/ReasonFields'
        - type: object
          properties:
            next_bust_probability:
              type: number
              format: double
              minimum: 0
              maximum: 1
              description: The chance that the next throw has no move of any kind.
            next_throw:
              description: Null if the move shuts the box.
              oneOf:
                - $ref: '#/components/schemas/NextThrow'
                - {type: string, nullable: true, enum: [null]}
    NextThrow:
      type: object
      description: What the next throw can do after a move.
      required: [dice_count, ways, playable, hardest_tile, ways_to_hardest]
      properties:
        dice_count:
          type: integer
          description: The best number of dice to throw.
        ways:
          type: integer
          description: Their equally likely outcomes, such as 36.
        playable:
          type: integer
          description: How many of the ways have a move. With power-ups, a free one.
        hardest_tile:
          type: integer
          description: The open tile that the fewest ways could shut.
        hardest_is_back:
          type: boolean
          description: With two rows, whether it is a back tile.
        ways_to_hardest:
          type: integer
          description: How many of the ways could shut it.
    ReasonFields:
      type: object
      description: With `explain=true`. A hint's reason sets the best move against the next.
      properties:
        reason: {type: string, description: 'In English, for a player to read.'}
        reason_code: {$ref: '#/components/schemas/ReasonCode'}
    ReasonCode:
      type: string
      enum: [box_shut, no_move, only_move, tie, shuts_box, more_playable, easier_tiles, smaller_total,
        uncovers_more, keeps_more, keeps_power_up, better_odds]
      description: |
        The first of these that holds. After `only_move`, they set the best move against the other.
        - `box_shut`: No tile is open.
        - `no_move`: The throw has no move.
        - `only_move`: It has one.
        - `keeps_power_up`: The best is free, and the other spends a power-up.
        - `tie`: The two have the same figures.
        - `shuts_box`: The best leaves no tile.
        - `more_playable`: Its `playable` is a larger share of its `ways`.
        - `easier_tiles`: Its `ways_to_hardest` is a larger share of its `ways`.
        - `smaller_total`: The tiles that it leaves add up to less.
        - `uncovers_more`: With two rows, it shuts more front tiles.
        - `keeps_more`: It leaves more tiles.
        - `better_odds`: None of those favours it, or the other move shuts the box.
    BestMove:
      allOf:
        - $ref: '#/components/schemas/PositionFields'
        - $ref: '#/components/schemas/AimFields'
        - $ref: '#/components/schemas/ThrowFields'
        - type: object
          required: [turn_over, best, moves]
          properties:
            turn_over:
              type: boolean
              description: Whether the throw has no legal move.
            best:
              description: The first of `moves`, or null.
              oneOf:
                - $ref: '#/components/schemas/Move'
                - {type: string, nullable: true, enum: [null]}
            moves:
              type: array
              description: Every legal move, best first.
              items: {$ref: '#/components/schemas/Move'}
        - $ref: '#/components/schemas/ReasonFields'
    BestMoves:
      type: object
      required: [results]
      properties:
        results:
          type: array
          description: For each query, its answer or its error.
          items:
            oneOf:
              - $ref: '#/components/schemas/BestMove'
              - $ref: '#/components/schemas/RefusedQuery'
    RefusedQuery:
      type: object
      required: [error]
      properties:
        error: {$ref: '#/components/schemas/Problem'}
    LegalMoves:
      allOf:
        - $ref: '#/components/schemas/PositionFields'
        - $ref: '#/components/schemas/ThrowFields'
        - type: object
          description: '`playable_tiles` are those in at least one of the listed moves. With power-ups
            and no `spends`, only the free moves count.'
          required: [turn_over, moves, playable_tiles]
          properties:
            turn_over:
              type: boolean
              description: Whether the throw has no legal move.
            moves:
              type: array
              description: In house order, which is fewest tiles, then highest tiles, then those
                in front. Free moves come first, then the others by `PowerUp`.
              items: {$ref: '#/components/schemas/LegalMove'}
            playable_tiles: {$ref: '#/components/schemas/Tiles'}
            back_playable_tiles: {$ref: '#/components/schemas/Tiles'}
    Odds:
      allOf:
        - $ref: '#/components/schemas/PositionFields'
        - $ref: '#/components/schemas/AimFields'
        - $ref: '#/components/schemas/AimFigures'
        - type: object
          required: [best_dice_count, throws]
          properties:
            best_dice_count: {$ref: '#/components/schemas/BestDiceCount'}
            throws:
              type: array
              description: One for each number of dice allowed, fewest first; none for a shut
                box.
              items: {$ref: '#/components/schemas/ThrowOdds'}
    ThrowOdds:
      description: The figures of throwing this many dice, then playing perfectly.
      allOf:
        - $ref: '#/components/schemas/AimFigures'
        - type: object
          required: [dice_count, ways, playable_ways, bust_probability, rolls]
          properties:
            dice_count: {$ref: '#/components/schemas/DiceCount'}
            ways:
              type: integer
              description: How many ways the dice can fall, such as 36.
            playable_ways:
              type: integer
              description: How many of them have a legal move, free or not.
            bust_probability: {$ref: '#/components/schemas/Probability'}
            rolls:
              type: array
              description: One for each total or, under rules that read the faces, each set of
                faces.
              items: {$ref: '#/components/schemas/RollOdds'}
    RollOdds:
      allOf:
        - $ref: '#/components/schemas/ThrowFields'
        - type: object
          required: [ways, probability, move_count, best]
          properties:
            ways: {type: integer, description: How many ways give this roll.}
            probability: {$ref: '#/components/schemas/Probability'}
            move_count: {type: integer, description: How many legal moves it has.}
            best:
              description: The best of them, or null.
              oneOf:
                - $ref: '#/components/schemas/Move'
                - {type: string, nullable: true, enum: [null]}
            exact: {$ref: '#/components/schemas/Exact'}
    ScoreDistribution:
      description: It has `strategy` if that was sent, and `objective` if not.
      allOf:
        - $ref: '#/components/schemas/PositionFields'
        - $ref: '#/components/schemas/AimFigures'
        - type: object
          required: [expected_throws, median, distribution]
          properties:
            objective: {$ref: '#/components/schemas/Objective'}
            target: {$ref: '#/components/schemas/Score'}
            strategy: {$ref: '#/components/schemas/StrategyName'}
            expected_throws:
              type: number
              format: double
              minimum: 0
              description: The turn's mean length from here, its last throw included.
            median:
              type: integer
              format: int64
              description: The lowest score whose exact `cumulative` is at least 1/2.
            distribution:
              type: array
              description: Each possible final score, ascending.
              items: {$ref: '#/components/schemas/ScoreChance'}
            payouts: {$ref: '#/components/schemas/Payouts'}
    ScoreChance:
      type: object
      description: The `probability` of ending on this score, and the `cumulative` of it or less.
      required: [score, probability, cumulative]
      properties:
        score: {$ref: '#/components/schemas/Score'}
        probability: {$ref: '#/components/schemas/Probability'}
        cumulative: {$ref: '#/components/schemas/Probability'}
        exact: {$ref: '#/components/schemas/Exact'}
    Strategies:
      allOf:
        - $ref: '#/components/schemas/PositionFields'
        - type: object
          required: [strategies]
          properties:
            roll: {$ref: '#/components/schemas/Roll'}
            dice: {$ref: '#/components/schemas/Dice'}
            payouts: {$ref: '#/components/schemas/Payouts'}
            strategies:
              type: array
              description: The two objectives, then the four rules of thumb.
              items: {$ref: '#/components/schemas/Strategy'}
    Strategy:
      allOf:
        - $ref: '#/components/schemas/AimFigures'
        - type: object
          required: [name]
          properties:
            name: {$ref: '#/components/schemas/StrategyName'}
            tiles:
              type: array
              nullable: true
              description: With a throw, the move that it would make, or null if there is none.
              items: {$ref: '#/components/schemas/Tile'}
            back_tiles:
              type: array
              nullable: true
              description: Likewise, the back tiles of that move.
              items: {$ref: '#/components/schemas/Tile'}
            dice_count:
              type: integer
              minimum: 1
              maximum: 3
              nullable: true
              description: Without a throw, the number of dice that it would throw, or null for
                a shut box.
        - $ref: '#/components/schemas/SpendingFields'
    Review:
      description: Values, losses and luck are in the objective's unit.
      allOf:
        - $ref: '#/components/schemas/PositionFields'
        - $ref: '#/components/schemas/AimFields'
        - $ref: '#/components/schemas/TurnAccount'
        - type: object
          required: [steps]
          properties:
            steps:
              type: array
              description: One for each step sent.
              items: {$ref: '#/components/schemas/ReviewedStep'}
            exact: {$ref: '#/components/schemas/Exact'}
    ReviewedStep:
      description: '`dice_loss` is the cost of the number of dice thrown; `loss` that of the move.'
      allOf:
        - $ref: '#/components/schemas/ThrowFields'
        - type: object
          required: [open, dice_count, played, best, dice_loss, loss, luck]
          properties:
            open: {$ref: '#/components/schemas/Tiles'}
            dice_count: {$ref: '#/components/schemas/DiceCount'}
            played:
              description: The move made, or null when stuck.
              oneOf:
                - $ref: '#/components/schemas/Move'
                - {type: string, nullable: true, enum: [null]}
            best:
              description: The best move, or null when stuck.
              oneOf:
                - $ref: '#/components/schemas/Move'
                - {type: string, nullable: true, enum: [null]}
            dice_loss: {$ref: '#/components/schemas/Loss'}
            loss: {$ref: '#/components/schemas/Loss'}
            luck:
              type: number
              format: double
              description: |
                The value after the best move, or of being stuck, less that of the throw before it
                fell. It is negated for `objective=score`, so that good luck is always positive.
            exact: {$ref: '#/components/schemas/Exact'}
            back_open: {$ref: '#/components/schemas/Tiles'}
            held: {$ref: '#/components/schemas/PowerUps'}
    Bot:
      description: The figures are those of the bot's own play. With a throw, they include its
        choice of move.
      allOf:
        - $ref: '#/components/schemas/PositionFields'
        - $ref: '#/components/schemas/AimFields'
        - $ref: '#/components/schemas/AimFigures'
        - type: object
          required: [skill, choices]
          properties:
            roll: {$ref: '#/components/schemas/Roll'}
            dice: {$ref: '#/components/schemas/Dice'}
            skill: {type: integer, description: As it was sent.}
            distribution:
              type: array
              description: With `distribution=true`, each possible final score, ascending.
              items: {$ref: '#/components/schemas/ScoreChance'}
            turn_over:
              type: boolean
              description: With a throw, whether it has no legal move.
            choices:
              type: array
              description: Every legal choice, best first.
              items: {$ref: '#/components/schemas/BotChoice'}
            choice:
              description: With a `seed`, one of `choices` drawn by their chances, or null if
                there is none.
              oneOf:
                - $ref: '#/components/schemas/BotChoice'
                - {type: string, nullable: true, enum: [null]}
    BotChoice:
      description: It has `tiles` after a throw, and `dice_count` before one.
      allOf:
        - type: object
          required: [probability]
          properties:
            tiles: {$ref: '#/components/schemas/Tiles'}
            back_tiles: {$ref: '#/components/schemas/Tiles'}
            dice_count: {$ref: '#/components/schemas/DiceCount'}
            probability: {$ref: '#/components/schemas/Probability'}
        - $ref: '#/components/schemas/SpendingFields'
    Evaluation:
      description: The figures are those of the policy.
      allOf:
        - $ref: '#/components/schemas/PositionFields'
        - $ref: '#/components/schemas/AimFields'
        - $ref: '#/components/schemas/AimFigures'
        - type: object
          required: [total_loss, choice_count, mistake_count, mistakes]
          properties:
            total_loss:
              type: number
              format: double
              minimum: 0
              description: Against perfect play, in the objective's unit. It is the sum of every
                mistake's `cost`.
            choice_count:
              type: integer
              description: How many moves and numbers of dice `positions` gave, forced ones included.
                A move that is empty or passed over does not count.
            mistake_count: {type: integer, description: How many mistakes can arise.}
            distribution:
              type: array
              description: With `distribution=true`, each possible final score, ascending.
              items: {$ref: '#/components/schemas/ScoreChance'}
            mistakes:
              type: array
              description: Up to `max_mistakes` of them, costliest first.
              items: {$ref: '#/components/schemas/Mistake'}
    Mistake:
      type: object
      description: A choice that loses. `probability` is that of meeting it under this policy.
      required: [open, throw, played, best, loss, probability, cost]
      properties:
        open: {$ref: '#/components/schemas/Tiles'}
        back_open: {$ref: '#/components/schemas/Tiles'}
        throw:
          type: string
          nullable: true
          description: The throw's key, or null for a choice of dice.
        roll: {$ref: '#/components/schemas/Roll'}
        dice: {$ref: '#/components/schemas/Dice'}
        played: {$ref: '#/components/schemas/TilesOrDiceCount'}
        best: {$ref: '#/components/schemas/TilesOrDiceCount'}
        back_played: {$ref: '#/components/schemas/Tiles'}
        back_best: {$ref: '#/components/schemas/Tiles'}
        loss: {$ref: '#/components/schemas/Loss'}
        probability: {$ref: '#/components/schemas/Probability'}
        cost:
          type: number
          format: double
          minimum: 0
          description: '`loss` times `probability`.'
        exact: {$ref: '#/components/schemas/Exact'}
        held: {$ref: '#/components/schemas/PowerUps'}
        played_spends:
          description: With power-ups, what the move played spends, or null.
          oneOf:
            - $ref: '#/components/schemas/PowerUp'
            - {type: string, nullable: true, enum: [null]}
        best_spends:
          description: Likewise, for the best move.
          oneOf:
            - $ref: '#/components/schemas/PowerUp'
            - {type: string, nullable: true, enum: [null]}
    TilesOrDiceCount:
      description: A move, or before the throw a number of dice.
      oneOf:
        - $ref: '#/components/schemas/Tiles'
        - $ref: '#/components/schemas/DiceCount'
    Contest:
      description: |
        Without a throw it has `best_dice_count` and `throws`. With one it has `turn_over`, `best`
        and `moves`, and the figures are those after the best move, or after getting stuck.
      allOf:
        - $ref: '#/components/schemas/ContestFigures'
        - $ref: '#/components/schemas/ReasonFields'
        - type: object
          required: [variant, open, basis, seat, win_probabilities]
          properties:
            variant: {$ref: '#/components/schemas/VariantId'}
            open: {$ref: '#/components/schemas/Tiles'}
            basis: {$ref: '#/components/schemas/Basis'}
            seat:
              type: integer
              minimum: 1
              maximum: 12
              description: The mover's seat.
            win_probabilities:
              type: array
              description: Every seat's chance, in order, for a win bar. They add up to 1. Under
                `steady` the mover's may be less than `win_probability`, by what the hints are
                worth.
              items: {$ref: '#/components/schemas/Probability'}
            best_dice_count: {$ref: '#/components/schemas/BestDiceCount'}
            throws:
              type: array
              description: One for each number of dice allowed, fewest first.
              items: {$ref: '#/components/schemas/ContestThrow'}
            roll: {$ref: '#/components/schemas/Roll'}
            dice: {$ref: '#/components/schemas/Dice'}
            turn_over:
              type: boolean
              description: Whether the throw ends the turn unplayed.
            best:
              description: The first of `moves`, or null.
              oneOf:
                - $ref: '#/components/schemas/ContestMove'
                - {type: string, nullable: true, enum: [null]}
            moves:
              type: array
              description: |
                Every legal move, best first. Those within 1e-12 of the best are `optimal`. They
                are ordered by expected score under `objective=score` (not in the long game, the duel
                or High Rollers), then by house order. Equal throws are settled likewise, then for the
                most dice.
              items: {$ref: '#/components/schemas/ContestMove'}
            back_open: {$ref: '#/components/schemas/Tiles'}
            distribution:
              type: array
              description: With `distribution=true`, the mover's final scores when playing for
                this contest.
              items: {$ref: '#/components/schemas/ScoreChance'}
            needs: {$ref: '#/components/schemas/Needs'}
            held: {$ref: '#/components/schemas/PowerUps'}
    Needs:
      type: object
      description: With `explain=true`, in a turn that ends the contest whatever it scores. Neither
        score passes the game's highest, the open tiles may be unable to reach them, and each
        is null if even 0 falls short. The `reason` starts with them.
      required: [to_win, to_share]
      properties:
        to_win:
          type: integer
          format: int64
          minimum: 0
          nullable: true
          description: The highest score for this turn that wins alone.
        to_share:
          type: integer
          format: int64
          minimum: 0
          nullable: true
          description: The highest that at least shares the win.
    ContestThrow:
      description: The figures of throwing this many dice, then playing perfectly.
      allOf:
        - $ref: '#/components/schemas/ContestFigures'
        - type: object
          required: [dice_count, ways, playable_ways, bust_probability, rolls]
          properties:
            dice_count: {$ref: '#/components/schemas/DiceCount'}
            ways:
              type: integer
              description: How many ways the dice can fall, such as 36.
            playable_ways:
              type: integer
              description: How many of them have a legal move, free or not.
            bust_probability: {$ref: '#/components/schemas/Probability'}
            rolls:
              type: array
              description: One for each total or, under rules that read the faces, each set of
                faces.
              items: {$ref: '#/components/schemas/ContestRoll'}
    ContestRoll:
      allOf:
        - $ref: '#/components/schemas/ThrowFields'
        - type: object
          required: [ways, probability, move_count, best]
          properties:
            ways: {type: integer, description: How many ways give this roll.}
            probability: {$ref: '#/components/schemas/Probability'}
            move_count: {type: integer, description: How many legal moves it has.}
            best:
              description: The best of them, or null.
              oneOf:
                - $ref: '#/components/schemas/ContestMove'
                - {type: string, nullable: true, enum: [null]}
    ContestMove:
      allOf:
        - $ref: '#/components/schemas/LegalMove'
        - $ref: '#/components/schemas/RankFields'
        - $ref: '#/components/schemas/ContestFigures'
        - $ref: '#/components/schemas/Explanation'
    HighRollers:
      description: |
        With two players and no `dice` it has `best_action` and `actions`, and the chances are those
        of the best action. `throws` is what the asker would do on throwing.
      allOf:
        - $ref: '#/components/schemas/Contest'
        - type: object
          properties:
            best_action: {$ref: '#/components/schemas/ActionName'}
            actions:
              type: array
              description: Both, best first.
              items: {$ref: '#/components/schemas/Action'}
    ActionName:
      type: string
      enum: [throw, pass]
      description: With control, to `throw`, or to `pass` the dice to the other player.
    Action:
      allOf:
        - $ref: '#/components/schemas/ContestFigures'
        - type: object
          required: [action]
          properties:
            action: {$ref: '#/components/schemas/ActionName'}
    ContestReview:
      type: object
      description: '`basis` is `optimal` if that of every turn is. `win_probabilities` are those
        at the end.'
      required: [variant, contest, basis, for_money, start_win_probabilities, win_probabilities,
        finished, next, turns, seats]
      properties:
        variant: {$ref: '#/components/schemas/VariantId'}
        contest: {$ref: '#/components/schemas/ContestName'}
        basis: {$ref: '#/components/schemas/Basis'}
        for_money:
          type: boolean
          description: Whether values, luck and losses are in stakes won, and not chances of winning.
        start_win_probabilities: {$ref: '#/components/schemas/WinProbabilities'}
        win_probabilities: {$ref: '#/components/schemas/WinProbabilities'}
        finished: {type: boolean, description: Whether the contest has ended.}
        next:
          description: The turn now to be played, which may have begun, or null if it is finished.
          oneOf:
            - $ref: '#/components/schemas/NextTurn'
            - {type: string, nullable: true, enum: [null]}
        turns:
          type: array
          description: One for each turn sent.
          items: {$ref: '#/components/schemas/ContestTurn'}
        seats:
          type: array
          description: One for each seat.
          items: {$ref: '#/components/schemas/SeatAccount'}
    NextTurn:
      type: object
      description: The parameters of the contest's own route, without the position. It has those
        that the route takes, and `basis` and `skills` if the review was sent them.
      required: [variant]
      properties:
        variant: {$ref: '#/components/schemas/VariantId'}
        basis: {$ref: '#/components/schemas/Basis'}
        skills:
          type: array
          items: {type: integer}
        players: {type: integer}
        scores:
          type: array
          items: {type: integer, format: int64}
        shut_box: {$ref: '#/components/schemas/RoundShutBox'}
        ties: {$ref: '#/components/schemas/Ties'}
        totals:
          type: array
          items: {type: integer, format: int64}
        seat: {$ref: '#/components/schemas/Seat'}
        rounds_left: {type: integer}
        until: {type: integer}
        limit: {type: integer}
        out: {$ref: '#/components/schemas/Out'}
        wins_needed: {type: integer}
        wins:
          type: array
          items: {type: integer}
    ContestTurn:
      description: Values, losses and luck are the mover's chance of winning, or winnings under
        `wins_double`.
      allOf:
        - $ref: '#/components/schemas/TurnAccount'
        - type: object
          required: [seat, basis, open, start_win_probabilities, steps]
          properties:
            seat: {$ref: '#/components/schemas/Seat'}
            basis: {$ref: '#/components/schemas/Basis'}
            open: {$ref: '#/components/schemas/Tiles'}
            back_open: {$ref: '#/components/schemas/Tiles'}
            start_win_probabilities: {$ref: '#/components/schemas/WinProbabilities'}
            steps:
              type: array
              description: One for each step sent.
              items: {$ref: '#/components/schemas/ContestStep'}
            held: {$ref: '#/components/schemas/PowerUps'}
    ContestStep:
      description: As `ReviewedStep`, with the `win_probabilities` after it.
      allOf:
        - $ref: '#/components/schemas/ThrowFields'
        - type: object
          required: [open, dice_count, played, best, dice_loss, loss, luck, win_probabilities]
          properties:
            open: {$ref: '#/components/schemas/Tiles'}
            back_open: {$ref: '#/components/schemas/Tiles'}
            dice_count: {$ref: '#/components/schemas/DiceCount'}
            played:
              description: The move made, or null when stuck.
              oneOf:
                - $ref: '#/components/schemas/ContestMove'
                - {type: string, nullable: true, enum: [null]}
            best:
              description: The best move, or null when stuck.
              oneOf:
                - $ref: '#/components/schemas/ContestMove'
                - {type: string, nullable: true, enum: [null]}
            dice_loss: {$ref: '#/components/schemas/Loss'}
            loss: {$ref: '#/components/schemas/Loss'}
            luck:
              type: number
              format: double
              description: What the fall of the dice added to the value.
            win_probabilities: {$ref: '#/components/schemas/WinProbabilities'}
            held: {$ref: '#/components/schemas/PowerUps'}
    SeatAccount:
      type: object
      required: [seat, total_loss, total_luck]
      properties:
        seat: {$ref: '#/components/schemas/Seat'}
        total_loss:
          type: number
          format: double
          minimum: 0
          description: Over all of the seat's turns.
        total_luck:
          type: number
          format: double
          description: Over all of the seat's turns.
    Variants:
      type: object
      required: [variants]
      properties:
        variants:
          type: array
          description: By board, then by the other choices in the order that their schemas list.
          items: {$ref: '#/components/schemas/VariantEntry'}
    VariantEntry:
      type: object
      description: The two figures are from the full board, and come from different objectives.
      required: [id, board, one_die, moves, scoring, best_shut_probability, lowest_expected_score]
      properties:
        id: {$ref: '#/components/schemas/VariantId'}
        board: {$ref: '#/components/schemas/Board'}
        one_die: {$ref: '#/components/schemas/OneDie'}
        moves: {$ref: '#/components/schemas/Moves'}
        scoring: {$ref: '#/components/schemas/Scoring'}
        best_shut_probability: {$ref: '#/components/schemas/Probability'}
        lowest_expected_score:
          type: number
          format: double
          description: Under `objective=score`.
        exact: {$ref: '#/components/schemas/Exact'}
    VariantDetail:
      allOf:
        - $ref: '#/components/schemas/VariantEntry'
        - $ref: '#/components/schemas/HouseRules'
        - type: object
          required: [rules, start]
          properties:
            rules: {$ref: '#/components/schemas/RulesInWords'}
            tables: {$ref: '#/components/schemas/TableLinks'}
            start: {$ref: '#/components/schemas/StartingTiles'}
    Games:
      type: object
      required: [games, large_games]
      properties:
        games:
          type: array
          description: The games that have a name.
          items: {$ref: '#/components/schemas/NamedGame'}
        large_games:
          type: array
          description: The ids of the large games that this server has tables for.
          items: {type: string}
    NamedGame:
      allOf:
        - $ref: '#/components/schemas/VariantEntry'
        - $ref: '#/components/schemas/HouseRules'
        - type: object
          required: [name, rules, start]
          properties:
            name:
              type: string
              description: It stands for `id` in any request.
            rules: {$ref: '#/components/schemas/RulesInWords'}
            start: {$ref: '#/components/schemas/StartingTiles'}
    StartingTiles:
      type: array
      description: The tiles of a row that are open as each turn starts. Only a custom game leaves
        any out.
      items: {$ref: '#/components/schemas/Tile'}
    RulesInWords:
      type: object
      description: A sentence or two for each rule, in the order of play. `operations`, `rows`
        and `power_ups` come only if they are not the default.
      required: [board, one_die, moves, turn, scoring, dice_set]
      properties:
        board: {type: string}
        one_die: {type: string}
        moves: {type: string}
        turn:
          type: string
          description: How a turn goes on, and how it ends.
        scoring: {type: string}
        dice_set: {type: string}
        operations: {type: string}
        rows: {type: string}
        power_ups: {type: string}
    TableLinks:
      type: object
      description: The path of the game's table in each format, with any prefix that the server
        has. A large game has no downloads, and so no `tables`.
      required: [json, csv, npz]
      properties:
        json: {type: string}
        csv: {type: string}
        npz: {type: string}
    VariantTable:
      allOf:
        - $ref: '#/components/schemas/HouseRules'
        - type: object
          required: [format_version, variant, objective, positions, throws, board, start]
          properties:
            format_version:
              type: integer
              description: 1, or 2 with power-ups, so that a reader that knows nothing of `held`
                refuses. Each only ever gains fields.
            variant: {$ref: '#/components/schemas/VariantId'}
            objective: {$ref: '#/components/schemas/TableObjective'}
            positions:
              type: array
              description: |
                The possible positions, in order of `mask + (back_mask << board)`, where bit t - 1 of a
                mask says if tile t is open. So with one row and a full `start`, entry i has mask i.
                With power-ups they go first by `held`: the count of lives varies fastest, and that of
                wilds slowest. Each `held` has a row for the shut box.
              items: {$ref: '#/components/schemas/TableRow'}
            throws:
              type: array
              description: The key of every throw.
              items: {type: string}
            board: {$ref: '#/components/schemas/Board'}
            start: {$ref: '#/components/schemas/StartingTiles'}
    TableRow:
      description: A position, its `score` if the turn ends there, and its figures before the
        throw.
      allOf:
        - $ref: '#/components/schemas/Figures'
        - type: object
          required: [open, score, best_dice_count, best_moves, dice_counts]
          properties:
            open: {$ref: '#/components/schemas/Tiles'}
            score: {$ref: '#/components/schemas/Score'}
            best_dice_count: {$ref: '#/components/schemas/BestDiceCount'}
            best_moves: {$ref: '#/components/schemas/MovesByThrow'}
            back_open: {$ref: '#/components/schemas/Tiles'}
            back_best_moves: {$ref: '#/components/schemas/MovesByThrow'}
            dice_counts:
              type: array
              description: The numbers of dice that may be thrown, fewest first. A shut box has
                none.
              items: {$ref: '#/components/schemas/DiceCount'}
            ranked_moves: {$ref: '#/components/schemas/RankedMovesByThrow'}
            back_ranked_moves: {$ref: '#/components/schemas/RankedMovesByThrow'}
            reasons:
              type: object
              description: With `explain=true`, the hint's `reason` for each throw that is allowed
                here.
              additionalProperties: {type: string}
            reason_codes:
              type: object
              description: With `explain=true`, the `reason_code` of each of those.
              additionalProperties: {$ref: '#/components/schemas/ReasonCode'}
            held: {$ref: '#/components/schemas/PowerUps'}
            best_spends:
              type: object
              description: With power-ups, the `PowerUp` that each of `best_moves` spends, or
                null if it is free.
              additionalProperties: {type: string, nullable: true}
            ranked_spends:
              type: object
              description: Likewise, for each of `ranked_moves`, in the same places.
              additionalProperties:
                type: array
                items: {type: string, nullable: true}
            best_details:
              type: object
              description: With power-ups, the details of those `best_moves` that have any.
              additionalProperties: {$ref: '#/components/schemas/MoveDetails'}
            ranked_details:
              type: object
              description: Likewise, for each of `ranked_moves`, in the same places. A throw is
                left out if none of its moves has any.
              additionalProperties:
                type: array
                items: {$ref: '#/components/schemas/MoveDetails'}
    MoveDetails:
      type: object
      description: The fields of a hint's move that only the rules can tell, which is `nudged`
        for a nudge.
      additionalProperties:
        type: array
        items: {type: integer}
    RankedMovesByThrow:
      type: object
      description: With `ranked=true`, every legal move of each throw that has one, best first.
        With two rows, a move's tiles have the same place in both lists.
      additionalProperties:
        type: array
        items: {$ref: '#/components/schemas/Tiles'}
    MovesByThrow:
      type: object
      description: |
        The best move for each throw that is allowed here and has one. A throw's key is its total
        (`7`) or, under rules that read the faces, its faces ascending (`3,4`; `4`).
        A life or a re-throw is `[]`.
      additionalProperties: {$ref: '#/components/schemas/Tiles'}
    Health:
      type: object
      required: [status, version, tables]
      properties:
        status: {type: string, description: Always `ok`.}
        version: {type: string, description: The release of shutbox.}
        tables: {$ref: '#/components/schemas/LoadedTables'}
    LoadedTables:
      type: object
      required: [format_version, digest]
      properties:
        format_version: {type: integer, description: The format of the table files.}
        digest:
          type: string
          description: 'A SHA-256 sum over the sums of the server''s own table files. It is no
            key for downloads: each has its `ETag`.'
    Problem:
      type: object
      required: [type, title, status, detail, errors]
      properties:
        type:
          type: string
          description: 'Always `about:blank`: the status gives the kind.'
        title: {type: string, description: The name of the status.}
        status: {type: integer, description: The HTTP status.}
        detail: {type: string, description: The cause and the cure.}
        errors:
          type: array
          description: Up to 10 parameters at fault. It is empty if the cause is not a parameter.
          items: {$ref: '#/components/schemas/Fault'}
    Fault:
      type: object
      required: [parameter, detail]
      properties:
        parameter:
          type: string
          description: Its name, or a path such as `steps[0].tiles`.
        detail: {type: string, description: What is wrong with it.}
        code:
          type: string
          description: |
            For a fault that an app may want to put in its own words: `clash` (two rules cannot go
            together), `too_large` (the game), `off_the_board` (a tile) or `wrong_dice` (that many may
            not be thrown here). More may be added.
        clashes_with:
          type: string
          description: With `clash`, the other parameter.
