openapi: 3.0.3
info:
  title: shutbox
  version: 1.0.0
  license: {name: MIT}
  description: |
    Exact best moves and odds for the dice game Shut the Box, for 864 variants.

    A turn starts with tiles 1 to `board` open. The player throws, shuts open tiles that fit the
    throw, and throws again. A throw that can be played must be played. The turn ends on a throw
    that cannot, and the open tiles are scored, or when none is left, which scores 0. Lower is
    better.

    **Asking.** Give the rules as `variant` or as any of `board`, `one_die`, `moves` and `scoring`;
    the position as exactly one of `open` and `shut`; and the throw as `roll`, `dice` or both.
    Defaults are given in prose, because a client that sent them all would contradict `variant`,
    `target` and `strategy`.

    **Spellings.** The schemas give the plain form of each value, and others get the same answer:
    names in any case and with hyphens for underscores; numbers as `" 8 "`, `"8"` or `8.0`; lists
    with commas, spaces, semicolons or plus signs, in brackets, as a lone number, or as a repeated
    key (`open=1&open=2`, `open[]=1`); booleans as the text `1`, `0`, `yes`, `no`, `on` or `off`. In a body,
    `null` is the same as leaving a parameter out. Any other repeated parameter is refused, and so
    is an unknown one. The cache buster `_` is ignored.

    **Answers.** Tiles are ascending arrays and probabilities run from 0 to 1. A one-player figure
    is the float nearest to its exact value, and `exact=true` adds the fractions. Contest figures
    are good to 1e-9. Later releases may add fields.

    **Errors** are RFC 9457 problems. 400 means that the schemas here reject the request. 422 means
    that they accept it but it has no answer; each operation lists its causes. An unknown path
    gets 404, and an unknown method gets 405 with `Allow`. The HTTP server itself answers, in HTML,
    a request that is not valid HTTP (400), a request line over 4,094 bytes (414), and over 100
    headers or one over 8,190 bytes (431).

    **Limits.** A body may have 1 MiB and must arrive within 10 seconds. It may be UTF-8 or UTF-16,
    with or without a byte-order mark. A value may have 400 characters, and a list 24 items.

    **HTTP.** Any origin may call everything. HEAD mirrors GET. Answers to GET carry `ETag` and
    `Cache-Control`, and `If-None-Match` gets 304. Bodies from 1,400 bytes are compressed if
    `Accept-Encoding` allows gzip.
servers:
  - url: /
security: []
tags:
  - {name: play, description: "Hints, odds and reviews for one player."}
  - {name: contests, description: Playing to beat other people.}
  - {name: variants, description: The variants and their tables.}
  - {name: service, description: "Health, metrics, this document and the web pages."}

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
        - $ref: "#/components/parameters/Open"
        - $ref: "#/components/parameters/Shut"
        - $ref: "#/components/parameters/Roll"
        - $ref: "#/components/parameters/Dice"
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/OneDie"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Scoring"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Target"
        - $ref: "#/components/parameters/Exact"
      responses:
        "200":
          description: The legal moves, best first.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BestMove"}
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
                      exact: {shut_probability: 2/9, expected_score: 23/12, target_probability: 13/36,
                        loss: '0'}
                    moves:
                      - tiles: [4]
                        leaves: [1, 2]
                        next_dice_count: 1
                        optimal: true
                        shut_probability: 0.2222222222222222
                        expected_score: 1.9166666666666667
                        target_probability: 0.3611111111111111
                        loss: 0.0
                        exact: {shut_probability: 2/9, expected_score: 23/12, target_probability: 13/36,
                          loss: '0'}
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
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "422": {$ref: "#/components/responses/Unanswerable"}

  /best-moves:
    post:
      operationId: getBestMoves
      tags: [play]
      summary: The best moves for up to 1,000 queries
      description: |
        Each query is answered as `/best-move` would answer it. A query that it would refuse gets
        an `error` in its place, with status 400 or 422, and the others are still answered.

        The whole batch gets 422 if it has more than 4 different pairs of rule set (`one_die`,
        `moves` and `scoring`) and `target`, since each pair has to be solved.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BestMovesRequest"}
            example:
              queries:
                - {open: [1, 3, 5, 8], roll: 8}
                - {open: [1, 11], roll: 12}
      responses:
        "200":
          description: One result for each query, in the same order.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BestMoves"}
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
                      - error:
                          type: about:blank
                          title: Unprocessable Content
                          status: 422
                          detail: 'open: There is no tile 11 when board is 9. Set a larger board.'
                          errors:
                            - {parameter: open, detail: There is no tile 11 when board is 9. Set
                                a larger board.}
        "400": {$ref: "#/components/responses/BadRequest"}
        "408": {$ref: "#/components/responses/RequestTimeout"}
        "413": {$ref: "#/components/responses/ContentTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unanswerable"}

  /legal-moves:
    get:
      operationId: getLegalMoves
      tags: [play]
      summary: The legal moves for a throw
      parameters:
        - $ref: "#/components/parameters/Open"
        - $ref: "#/components/parameters/Shut"
        - $ref: "#/components/parameters/Roll"
        - $ref: "#/components/parameters/Dice"
        - name: selected
          in: query
          description: |
            Keeps only the moves that contain these tiles, for apps that work tap by tap. It does
            not change `turn_over`.
          schema: {$ref: "#/components/schemas/TileText"}
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/OneDie"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Scoring"
      responses:
        "200":
          description: The legal moves, in house order.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/LegalMoves"}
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
                      - tiles: [1, 7]
                        leaves: [2, 3, 4, 5, 6, 8, 9]
                      - tiles: [1, 2, 5]
                        leaves: [3, 4, 6, 7, 8, 9]
                      - tiles: [1, 3, 4]
                        leaves: [2, 5, 6, 7, 8, 9]
                    playable_tiles: [1, 2, 3, 4, 5, 7]
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "422": {$ref: "#/components/responses/Unanswerable"}

  /odds:
    get:
      operationId: getOdds
      tags: [play]
      summary: A position before the throw
      description: The position's figures, one die against two, and the best move for every roll.
      parameters:
        - $ref: "#/components/parameters/Open"
        - $ref: "#/components/parameters/Shut"
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/OneDie"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Scoring"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Target"
        - $ref: "#/components/parameters/Exact"
      responses:
        "200":
          description: The odds.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Odds"}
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
                          - {roll: 4, ways: 1, probability: 0.16666666666666666, move_count: 0,
                            best: null}
                          - {roll: 5, ways: 1, probability: 0.16666666666666666, move_count: 0,
                            best: null}
                          - {roll: 6, ways: 1, probability: 0.16666666666666666, move_count: 0,
                            best: null}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "422": {$ref: "#/components/responses/Unanswerable"}

  /score-distribution:
    get:
      operationId: getScoreDistribution
      tags: [play]
      summary: The chance of each final score
      parameters:
        - $ref: "#/components/parameters/Open"
        - $ref: "#/components/parameters/Shut"
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/OneDie"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Scoring"
        - $ref: "#/components/parameters/Objective"
        - $ref: "#/components/parameters/Target"
        - name: strategy
          in: query
          description: Plays this strategy. Sending `objective` or `target` with it gets 422.
          schema: {$ref: "#/components/schemas/StrategyName"}
        - $ref: "#/components/parameters/Exact"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: The distribution. As CSV, the rows of `distribution`.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ScoreDistribution"}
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
                    median: 2
                    distribution:
                      - {score: 0, probability: 0.2222222222222222, cumulative: 0.2222222222222222}
                      - {score: 1, probability: 0.1388888888888889, cumulative: 0.3611111111111111}
                      - {score: 2, probability: 0.1388888888888889, cumulative: 0.5}
                      - {score: 3, probability: 0.5, cumulative: 1.0}
            text/csv:
              schema: {type: string}
              examples:
                distribution:
                  summary: GET /score-distribution?open=1,2&format=csv&exact=true
                  value: "score,probability,cumulative,exact_probability,exact_cumulative\r\n\
                    0,0.2222222222222222,0.2222222222222222,2/9,2/9\r\n\
                    1,0.1388888888888889,0.3611111111111111,5/36,13/36\r\n\
                    2,0.1388888888888889,0.5,5/36,1/2\r\n\
                    3,0.5,1.0,1/2,1\r\n"
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "422": {$ref: "#/components/responses/Unanswerable"}

  /strategies:
    get:
      operationId: getStrategies
      tags: [play]
      summary: Perfect play beside the rules of thumb
      description: |
        For computer players of known strength. The throw is optional. With one, each strategy
        gives its move, and its figures are those after that move.
      parameters:
        - $ref: "#/components/parameters/Open"
        - $ref: "#/components/parameters/Shut"
        - $ref: "#/components/parameters/Roll"
        - $ref: "#/components/parameters/Dice"
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/OneDie"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Scoring"
        - $ref: "#/components/parameters/Exact"
      responses:
        "200":
          description: The strategies.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Strategies"}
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
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "422": {$ref: "#/components/responses/Unanswerable"}

  /review:
    post:
      operationId: reviewTurn
      tags: [play]
      summary: Split a turn into luck and skill
      description: |
        In exact fractions, `end_value = start_value + total_luck - total_loss`. For
        `objective=score`, where lower is better, it is `start_value - total_luck + total_loss`.

        An illegal step gets 422, naming the step and the reason: a throw that the rules do not
        allow, tiles that it cannot shut, no move where there is one, or a step after the end.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ReviewRequest"}
            example:
              steps:
                - {dice: [5, 4], tiles: [2, 3, 4]}
                - {roll: 3, tiles: []}
      responses:
        "200":
          description: The review.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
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
        "400": {$ref: "#/components/responses/BadRequest"}
        "408": {$ref: "#/components/responses/RequestTimeout"}
        "413": {$ref: "#/components/responses/ContentTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unanswerable"}

  /contests/round:
    get:
      operationId: playRound
      tags: [contests]
      summary: Play to win a round
      description: |
        Everyone takes one turn and the lowest score wins. The throw is optional.

        The basis is `optimal` for the last seat, for two players on 9 tiles, and for up to 6
        players in the common variants (see `Basis`).

        422 is also for as many `scores` as `players` or more, a score that no set of this board's
        tiles has, and a score of 0 that has already won the round.
      parameters:
        - $ref: "#/components/parameters/Open"
        - $ref: "#/components/parameters/Shut"
        - $ref: "#/components/parameters/Roll"
        - $ref: "#/components/parameters/Dice"
        - name: players
          in: query
          description: The number of seats. Default 2.
          schema: {type: integer, minimum: 2, maximum: 12}
        - name: scores
          in: query
          description: The scores of the seats that have played, in order. Default none.
          explode: false
          schema:
            type: array
            maxItems: 24
            items: {$ref: "#/components/schemas/Score"}
        - name: shut_box
          in: query
          description: Default `wins`.
          schema: {$ref: "#/components/schemas/RoundShutBox"}
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/OneDie"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Scoring"
      responses:
        "200":
          description: Every seat's chance, and the mover's best play.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Contest"}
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
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "422": {$ref: "#/components/responses/Unanswerable"}

  /contests/match:
    get:
      operationId: playMatch
      tags: [contests]
      summary: Play for the lowest total over several rounds
      description: |
        Send exactly one of `rounds_left` and `until`. The throw is optional.

        The basis is `optimal` for two players with up to 9 `rounds_left` in the common variants
        (see `Basis`).

        422 is also for digital scoring, a `seat` past the last, and a seat that had reached `until`
        before this round.
      parameters:
        - $ref: "#/components/parameters/Open"
        - $ref: "#/components/parameters/Shut"
        - $ref: "#/components/parameters/Roll"
        - $ref: "#/components/parameters/Dice"
        - $ref: "#/components/parameters/Totals"
        - $ref: "#/components/parameters/Seat"
        - name: rounds_left
          in: query
          description: The rounds still to play, counting this one.
          schema: {type: integer, minimum: 1, maximum: 20}
          example: 3
        - name: until
          in: query
          description: The match ends with the round in which someone's total reaches this.
          schema: {type: integer, minimum: 1, maximum: 200}
        - name: shut_box
          in: query
          description: Default `scores_zero`.
          schema: {$ref: "#/components/schemas/MatchShutBox"}
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/OneDie"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Scoring"
      responses:
        "200":
          description: Every seat's chance, and the mover's best play.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Contest"}
              examples:
                start:
                  summary: GET /contests/match?open=all&totals=0,0&rounds_left=5
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                    basis: optimal
                    seat: 1
                    win_probability: 0.49864113037460644
                    win_probabilities: [0.49864113037460644, 0.5013588696253933]
                    best_dice_count: 2
                    throws:
                      - {dice_count: 2, win_probability: 0.49864113037460644}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "422": {$ref: "#/components/responses/Unanswerable"}

  /contests/knockout:
    get:
      operationId: playKnockout
      tags: [contests]
      summary: Play to be the last one under the limit
      description: |
        Scores add up, seats that are out are skipped, and the last player left wins at once. The
        throw is optional.

        The basis is `optimal` when two seats are left and `limit` is at most 45, in the common
        variants (see `Basis`).

        422 is also for digital scoring, a `seat` past the last, a mover who is out, and a mover
        who is the only one left.
      parameters:
        - $ref: "#/components/parameters/Open"
        - $ref: "#/components/parameters/Shut"
        - $ref: "#/components/parameters/Roll"
        - $ref: "#/components/parameters/Dice"
        - $ref: "#/components/parameters/Totals"
        - $ref: "#/components/parameters/Seat"
        - name: limit
          in: query
          description: Default 45.
          schema: {type: integer, minimum: 1, maximum: 200}
        - name: out
          in: query
          description: Default `reaches`.
          schema: {$ref: "#/components/schemas/Out"}
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/OneDie"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Scoring"
      responses:
        "200":
          description: Every seat's chance, and the mover's best play.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Contest"}
              examples:
                start:
                  summary: GET /contests/knockout?open=all&totals=0,0,0
                  value:
                    variant: 9-high_shut-any-sum
                    open: [1, 2, 3, 4, 5, 6, 7, 8, 9]
                    basis: steady
                    seat: 1
                    win_probability: 0.2501812603768244
                    win_probabilities: [0.2501812603768244, 0.31847961266208313, 0.4313391269610921]
                    best_dice_count: 2
                    throws:
                      - {dice_count: 2, win_probability: 0.2501812603768244}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "422": {$ref: "#/components/responses/Unanswerable"}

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

        422 is also for a board other than 9, 10 or 12, and for an opener with no tile open.
      parameters:
        - $ref: "#/components/parameters/Open"
        - $ref: "#/components/parameters/Shut"
        - $ref: "#/components/parameters/Roll"
        - $ref: "#/components/parameters/Dice"
        - name: role
          in: query
          description: The mover's side. Default `shutter`.
          schema: {$ref: "#/components/schemas/Role"}
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/OneDie"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Scoring"
      responses:
        "200":
          description: Both seats' chances, and the mover's best play.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Contest"}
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
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "414": {$ref: "#/components/responses/UriTooLong"}
        "422": {$ref: "#/components/responses/Unanswerable"}

  /variants:
    get:
      operationId: listVariants
      tags: [variants]
      summary: The variants and their odds
      description: Here each of the four choices is a filter, and has no default.
      parameters:
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/OneDie"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Scoring"
        - $ref: "#/components/parameters/Exact"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: The variants. As CSV, the rows of `variants`.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Variants"}
              examples:
                filtered:
                  summary: GET /variants?board=9&one_die=never&moves=any
                  value:
                    variants:
                      - {id: 9-never-any-sum, board: 9, one_die: never, moves: any, scoring: sum,
                        best_shut_probability: 0.07143162230560597, lowest_expected_score: 11.157508444202623}
                      - {id: 9-never-any-digital, board: 9, one_die: never, moves: any, scoring: digital,
                        best_shut_probability: 0.07143162230560597, lowest_expected_score: 14762.173878247435}
                      - {id: 9-never-any-count, board: 9, one_die: never, moves: any, scoring: count,
                        best_shut_probability: 0.07143162230560597, lowest_expected_score: 2.195539271359141}
            text/csv:
              schema: {type: string}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "414": {$ref: "#/components/responses/UriTooLong"}

  /variants/{id}:
    get:
      operationId: getVariant
      tags: [variants]
      summary: One variant, with its rules in words
      parameters:
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/Exact"
      responses:
        "200":
          description: The variant.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/VariantDetail"}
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
                    exact: {best_shut_probability: 956177159/9795520512, lowest_expected_score: 431363714383/39182082048}
                    rules: {board: Tiles 1 to 9 start open., one_die: You may throw one die once
                        every tile above 6 is shut., moves: Shut any open tiles that add up to
                        the total., scoring: Your score is the sum of the open tiles.}
                    tables: {json: /variants/9-high_shut-any-sum/table.json, csv: /variants/9-high_shut-any-sum/table.csv,
                      npz: /variants/9-high_shut-any-sum/table.npz}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "404": {$ref: "#/components/responses/NotFound"}
        "414": {$ref: "#/components/responses/UriTooLong"}

  /variants/{id}/table.json:
    get:
      operationId: getTableJson
      tags: [variants]
      summary: A variant's whole table as JSON
      description: Enough to give perfect hints offline.
      parameters:
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/TableObjective"
        - $ref: "#/components/parameters/Exact"
      responses:
        "200":
          description: The table.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/VariantTable"}
              examples:
                twoTiles:
                  summary: GET /variants/2-high_shut-any-sum/table.json
                  value:
                    format_version: 1
                    variant: 2-high_shut-any-sum
                    objective: shut
                    positions:
                      - open: []
                        score: 0
                        shut_probability: 1.0
                        expected_score: 0.0
                        best_dice_count: null
                        best_moves: {}
                      - open: [1]
                        score: 1
                        shut_probability: 0.16666666666666666
                        expected_score: 0.8333333333333334
                        best_dice_count: 1
                        best_moves:
                          '1': [1]
                      - open: [2]
                        score: 2
                        shut_probability: 0.16666666666666666
                        expected_score: 1.6666666666666667
                        best_dice_count: 1
                        best_moves:
                          '2': [2]
                      - open: [1, 2]
                        score: 3
                        shut_probability: 0.2222222222222222
                        expected_score: 1.9166666666666667
                        best_dice_count: 1
                        best_moves:
                          '1': [1]
                          '2': [2]
                          '3': [1, 2]
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "404": {$ref: "#/components/responses/NotFound"}
        "414": {$ref: "#/components/responses/UriTooLong"}

  /variants/{id}/table.csv:
    get:
      operationId: getTableCsv
      tags: [variants]
      summary: A variant's whole table as CSV
      description: |
        The rows of the JSON table. The columns are `mask`, `open`, `score`, `shut_probability`,
        `expected_score`, `best_dice_count`, then `move_7` (or `move_3_4`) for each throw. Tiles
        are separated by spaces, and no move is an empty cell.
      parameters:
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/TableObjective"
      responses:
        "200":
          description: The table.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            text/csv:
              schema: {type: string}
              examples:
                twoTiles:
                  summary: GET /variants/2-high_shut-any-sum/table.csv
                  value: "mask,open,score,shut_probability,expected_score,best_dice_count,move_1,move_2,move_3,move_4,move_5,move_6,move_7,move_8,move_9,move_10,move_11,move_12\r\n\
                    0,,0,1.0,0.0,,,,,,,,,,,,,\r\n\
                    1,1,1,0.16666666666666666,0.8333333333333334,1,1,,,,,,,,,,,\r\n\
                    2,2,2,0.16666666666666666,1.6666666666666667,1,,2,,,,,,,,,,\r\n\
                    3,1 2,3,0.2222222222222222,1.9166666666666667,1,1,2,1 2,,,,,,,,,\r\n"
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "404": {$ref: "#/components/responses/NotFound"}
        "414": {$ref: "#/components/responses/UriTooLong"}

  /variants/{id}/table.npz:
    get:
      operationId: getTableNpz
      tags: [variants]
      summary: A variant's whole table as numpy arrays
      description: |
        The rows of the JSON table, for `numpy.load`. The arrays are `format_version`, `score`,
        `shut_probability`, `expected_score`, `best_dice_count` (0 when shut), `throws` (the keys)
        and `best_move` (positions by throws, a mask of tiles, 0 for none).
      parameters:
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/TableObjective"
      responses:
        "200":
          description: The table.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/octet-stream:
              schema: {type: string, format: binary}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "404": {$ref: "#/components/responses/NotFound"}
        "414": {$ref: "#/components/responses/UriTooLong"}

  /health:
    get:
      operationId: getHealth
      tags: [service]
      summary: The version and the tables' digest
      responses:
        "200":
          description: The service is up, with its tables loaded.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
        "400": {$ref: "#/components/responses/BadRequest"}

  /metrics:
    get:
      operationId: getMetrics
      tags: [service]
      summary: Request counts and times, over all workers
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
        "400": {$ref: "#/components/responses/BadRequest"}

  /openapi.yaml:
    get:
      operationId: getSpecYaml
      tags: [service]
      summary: This document as YAML
      responses:
        "200":
          description: This document.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            text/yaml:
              schema: {}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}

  /openapi.json:
    get:
      operationId: getSpecJson
      tags: [service]
      summary: This document as JSON
      responses:
        "200":
          description: This document.
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
            Cache-Control: {$ref: "#/components/headers/CacheControl"}
          content:
            application/json:
              schema: {type: object, title: Spec, additionalProperties: true}
        "304": {$ref: "#/components/responses/NotModified"}
        "400": {$ref: "#/components/responses/BadRequest"}

  /docs:
    get:
      operationId: getDocsPage
      tags: [service]
      summary: The interactive reference
      responses:
        "200": {$ref: "#/components/responses/Page"}
        "304": {$ref: "#/components/responses/NotModified"}

  /:
    get:
      operationId: getExplorerPage
      tags: [service]
      summary: The explorer
      responses:
        "200": {$ref: "#/components/responses/Page"}
        "304": {$ref: "#/components/responses/NotModified"}

  /static/{name}:
    get:
      operationId: getPageFile
      tags: [service]
      summary: A file that the two pages load
      description: The names of these files may change in any release.
      parameters:
        - name: name
          in: path
          required: true
          description: The file's name.
          schema: {type: string}
          example: explorer.css
      responses:
        "200":
          description: The file.
          content:
            text/css:
              schema: {type: string}
            text/javascript:
              schema: {type: string}
            image/svg+xml:
              schema: {type: string}
        "304": {$ref: "#/components/responses/NotModified"}
        "404": {$ref: "#/components/responses/NotFound"}
        "414": {$ref: "#/components/responses/UriTooLong"}

components:
  parameters:
    Open:
      name: open
      in: query
      description: The open tiles. Send exactly one of `open` and `shut`.
      schema: {$ref: "#/components/schemas/TileText"}
      example: "1,3,5,8"
    Shut:
      name: shut
      in: query
      description: The shut tiles.
      schema: {$ref: "#/components/schemas/TileText"}
    Roll:
      name: roll
      in: query
      description: The total thrown. Send `roll`, or `dice`, or both if they agree.
      schema: {$ref: "#/components/schemas/Roll"}
      example: 8
    Dice:
      name: dice
      in: query
      description: The faces thrown. The move rules `match_dice` and `thai` need them.
      explode: false
      schema: {$ref: "#/components/schemas/Dice"}
    Variant:
      name: variant
      in: query
      description: All four choices in one. A choice that is sent beside it must agree with it.
      schema: {$ref: "#/components/schemas/VariantId"}
    Board:
      name: board
      in: query
      description: The number of tiles. Default 9.
      schema: {$ref: "#/components/schemas/Board"}
    OneDie:
      name: one_die
      in: query
      description: When one die may or must be thrown. Default `high_shut`.
      schema: {$ref: "#/components/schemas/OneDie"}
    Moves:
      name: moves
      in: query
      description: Which tiles a throw may shut. Default `any`.
      schema: {$ref: "#/components/schemas/Moves"}
    Scoring:
      name: scoring
      in: query
      description: What the tiles left open cost. Default `sum`.
      schema: {$ref: "#/components/schemas/Scoring"}
    Objective:
      name: objective
      in: query
      description: What to play for. Default `shut`, or `target` if a target is sent.
      schema: {$ref: "#/components/schemas/Objective"}
    Target:
      name: target
      in: query
      description: Play to end on this score or less. It conflicts with any other objective.
      schema: {$ref: "#/components/schemas/Score"}
    Exact:
      name: exact
      in: query
      description: Adds `exact`, with fractions, beside each group of figures. Default false.
      schema: {type: boolean}
    Format:
      name: format
      in: query
      description: |
        Default `json`. With `csv` the body is text, and each exact figure is a column such as
        `exact_probability`.
      schema: {$ref: "#/components/schemas/Format"}
    Id:
      name: id
      in: path
      required: true
      description: The variant.
      schema: {$ref: "#/components/schemas/VariantId"}
      example: 9-high_shut-any-sum
    TableObjective:
      name: objective
      in: query
      description: What the table plays for. Default `shut`.
      schema: {$ref: "#/components/schemas/TableObjective"}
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
        items: {$ref: "#/components/schemas/Score"}
      example: [12, 20]
    Seat:
      name: seat
      in: query
      description: The seat to move, counting from 1. Default 1.
      schema: {type: integer, minimum: 1, maximum: 12}

  headers:
    ETag:
      description: Changes when the answer does. It is weak when the body is compressed.
      required: true
      schema: {type: string}
    CacheControl:
      description: The answer may be kept for an hour.
      required: true
      schema: {type: string}

  responses:
    Page:
      description: The page. A query string is left to the page's own script.
      content:
        text/html:
          schema: {type: string}
    NotModified:
      description: The tag in `If-None-Match` is still that of the answer.
    BadRequest:
      description: A parameter is unknown, repeated, misspelled or out of range, or the JSON is bad.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            misspelled:
              summary: GET /best-move?open=all&roll=8&scorring=digital
              value:
                type: about:blank
                title: Bad Request
                status: 400
                detail: 'scorring: There is no such parameter here. Did you mean scoring?'
                errors:
                  - {parameter: scorring, detail: 'There is no such parameter here. Did you mean
                      scoring?'}
    NotFound:
      description: There is nothing of that name.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            variant:
              summary: GET /variants/13-never-any-sum
              value:
                type: about:blank
                title: Not Found
                status: 404
                detail: There is no such variant. Send an id such as 9-high_shut-any-sum, which
                  joins a board, one_die, moves and scoring, not '13-never-any-sum'.
                errors: []
    RequestTimeout:
      description: The body did not arrive within 10 seconds.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    ContentTooLarge:
      description: The body is over 1 MiB.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    UriTooLong:
      description: The request line is over 4,094 bytes. The HTTP server says so itself, in HTML.
    UnsupportedMediaType:
      description: The body is not `application/json`, or it is compressed.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unanswerable:
      description: |
        The request has no answer. Besides the causes that the operation lists:
        - neither or both of `open` and `shut`, or no throw where one is needed;
        - a tile that is listed twice or is not on the board, or a range that runs backwards;
        - `variant`, `objective` and `target`, or `roll` and `dice`, in conflict;
        - `objective=target` with no `target`;
        - a number of dice that `one_die` does not allow in the position;
        - `roll` without `dice` under `match_dice` or `thai`.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          examples:
            offTheBoard:
              summary: GET /best-move?open=1,11&roll=12
              value:
                type: about:blank
                title: Unprocessable Content
                status: 422
                detail: 'open: There is no tile 11 when board is 9. Set a larger board.'
                errors:
                  - {parameter: open, detail: There is no tile 11 when board is 9. Set a larger
                      board.}

  schemas:
    # Values

    Board: {type: integer, minimum: 1, maximum: 12, description: The number of tiles.}
    OneDie:
      type: string
      enum: [high_shut, high_shut_forced, low_total, low_total_forced, any_time, never]
      description: |
        When one die may be thrown, tested afresh before each throw.
        - `high_shut`: once every tile above 6 is shut.
        - `low_total`: when the open tiles add up to 6 or less.
        - `high_shut_forced`, `low_total_forced`: it must be, from that point.
        - `any_time`: on any throw.
        - `never`: always two dice.
    Moves:
      type: string
      enum: [any, max_two, match_dice, thai]
      description: |
        Which open tiles a throw may shut.
        - `any`: any that add up to the total.
        - `max_two`: one or two that add up to the total.
        - `match_dice`: the tile equal to the total, or both tiles equal to the two dice.
        - `thai`: exactly one, equal to either die or to the total.
    Scoring:
      type: string
      enum: [sum, digital, count]
      description: With 1, 5 and 9 open, `sum` scores 15, `digital` 159 and `count` 3.
    VariantId:
      type: string
      pattern: ^([1-9]|1[0-2])-(high_shut|high_shut_forced|low_total|low_total_forced|any_time|never)-(any|max_two|match_dice|thai)-(sum|digital|count)$
      description: "`board`, `one_die`, `moves` and `scoring`, joined by hyphens."
    Objective:
      type: string
      enum: [shut, score, target]
      description: |
        Every figure assumes that the player keeps to the objective until the turn ends.
        - `shut`: the highest chance of shutting the box, then the lowest expected score.
        - `score`: the lowest expected score, then the highest chance of shutting the box.
        - `target`: the highest chance of ending on `target` or less, then as `score`.

        Moves that are still equal go in house order: fewest tiles, then highest tiles. Equal
        throws go to two dice.
    TableObjective:
      type: string
      enum: [shut, score]
      description: An objective that has a stored table.
    StrategyName:
      type: string
      enum: [shut, score, fewest_tiles, highest_tile, lowest_tiles, most_tiles]
      description: |
        `shut` and `score` play perfectly for that objective. The rules of thumb throw one die, if
        they may choose, when the open tiles add up to 6 or less, and pick the legal move with:
        - `fewest_tiles`: the fewest tiles, then the highest.
        - `highest_tile`: the highest tiles, compared from the largest down.
        - `lowest_tiles`: the lowest tiles, compared from the smallest up.
        - `most_tiles`: the most tiles, then the lowest, compared from the largest down.
    RoundShutBox:
      type: string
      enum: [wins, scores_zero, wins_double]
      description: |
        - `wins`: a shut box wins at once, and later seats do not play.
        - `scores_zero`: it is only a score of 0, which can be tied.
        - `wins_double`: everyone stakes 1 and the lowest score takes the pot, but a shut box wins
          at once and collects 2 from every other player. All play for expected winnings.
    MatchShutBox:
      type: string
      enum: [scores_zero, wins]
      description: With `wins`, a shut box wins the match at once, even from behind.
    Out:
      type: string
      enum: [reaches, passes]
      description: Whether a player is out on reaching the limit, or only on passing it.
    Role:
      type: string
      enum: [shutter, opener]
      description: A side in the long game.
    Basis:
      type: string
      enum: [optimal, steady]
      description: |
        - `optimal`: every player plays perfectly for the contest until it ends.
        - `steady`: every later turn, by anyone, is played with `objective=score`, and the present
          turn is played perfectly against that.

        The common variants are boards 9, 10 and 12 with `any` moves, `sum` scoring and `one_die`
        of `high_shut`, `low_total`, `low_total_forced` or `never`.
    Format:
      type: string
      enum: [json, csv]
      description: The form of the body.
    TileText:
      type: string
      pattern: ^(all|none|((1[0-2]|[1-9])(-(1[0-2]|[1-9]))?([,; ] ?(1[0-2]|[1-9])(-(1[0-2]|[1-9]))?){0,23},?)?)$
      description: Tiles and ranges such as `1,2,5` or `1-4,9`, or `all`, or `none`.
    Nothing:
      type: string
      nullable: true
      enum: [null]
      description: Null alone, as OpenAPI 3.0 has to spell it.
    Tile: {type: integer, minimum: 1, maximum: 12, description: A tile's number.}
    Tiles:
      type: array
      maxItems: 24
      items: {$ref: "#/components/schemas/Tile"}
      description: Tiles, ascending in answers.
    Roll: {type: integer, minimum: 1, maximum: 12, description: The total thrown.}
    Dice:
      type: array
      minItems: 1
      maxItems: 2
      items: {type: integer, minimum: 1, maximum: 6}
      description: The faces thrown.
    DiceCount: {type: integer, minimum: 1, maximum: 2, description: The number of dice thrown.}
    BestDiceCount:
      type: integer
      minimum: 1
      maximum: 2
      nullable: true
      description: The best number of dice to throw next, or null if there is no tile to clear.
    Score:
      type: integer
      format: int64
      minimum: 0
      maximum: 123456789101112
      description: A score.
    Probability: {type: number, format: double, minimum: 0, maximum: 1, description: A chance.}
    Loss:
      type: number
      format: double
      minimum: 0
      description: How much worse than the best choice, in the unit that is played for.
    Exact:
      type: object
      description: With `exact=true`, the figures beside it as reduced fractions, by the same names.
      additionalProperties: {type: string, pattern: "^-?[0-9]+(/[0-9]+)?$"}

    # Request bodies

    BestMovesRequest:
      type: object
      additionalProperties: false
      required: [queries]
      properties:
        queries:
          type: array
          maxItems: 1000
          items: {$ref: "#/components/schemas/BestMoveQuery"}
    BestMoveQuery:
      type: object
      description: The parameters of `/best-move`.
      additionalProperties: false
      properties:
        open: {oneOf: [{$ref: "#/components/schemas/TileInput"}, {$ref: "#/components/schemas/Nothing"}]}
        shut: {oneOf: [{$ref: "#/components/schemas/TileInput"}, {$ref: "#/components/schemas/Nothing"}]}
        roll: {oneOf: [{$ref: "#/components/schemas/Roll"}, {$ref: "#/components/schemas/Nothing"}]}
        dice: {oneOf: [{$ref: "#/components/schemas/Dice"}, {$ref: "#/components/schemas/Nothing"}]}
        variant: {oneOf: [{$ref: "#/components/schemas/VariantId"}, {$ref: "#/components/schemas/Nothing"}]}
        board: {oneOf: [{$ref: "#/components/schemas/Board"}, {$ref: "#/components/schemas/Nothing"}]}
        one_die: {oneOf: [{$ref: "#/components/schemas/OneDie"}, {$ref: "#/components/schemas/Nothing"}]}
        moves: {oneOf: [{$ref: "#/components/schemas/Moves"}, {$ref: "#/components/schemas/Nothing"}]}
        scoring: {oneOf: [{$ref: "#/components/schemas/Scoring"}, {$ref: "#/components/schemas/Nothing"}]}
        objective: {oneOf: [{$ref: "#/components/schemas/Objective"}, {$ref: "#/components/schemas/Nothing"}]}
        target: {oneOf: [{$ref: "#/components/schemas/Score"}, {$ref: "#/components/schemas/Nothing"}]}
        exact: {type: boolean, nullable: true}
    ReviewRequest:
      type: object
      description: The rules and aim are as for `/best-move`. With no position, the board is full.
      additionalProperties: false
      required: [steps]
      properties:
        steps:
          type: array
          maxItems: 20
          items: {$ref: "#/components/schemas/Step"}
        open: {oneOf: [{$ref: "#/components/schemas/TileInput"}, {$ref: "#/components/schemas/Nothing"}]}
        shut: {oneOf: [{$ref: "#/components/schemas/TileInput"}, {$ref: "#/components/schemas/Nothing"}]}
        variant: {oneOf: [{$ref: "#/components/schemas/VariantId"}, {$ref: "#/components/schemas/Nothing"}]}
        board: {oneOf: [{$ref: "#/components/schemas/Board"}, {$ref: "#/components/schemas/Nothing"}]}
        one_die: {oneOf: [{$ref: "#/components/schemas/OneDie"}, {$ref: "#/components/schemas/Nothing"}]}
        moves: {oneOf: [{$ref: "#/components/schemas/Moves"}, {$ref: "#/components/schemas/Nothing"}]}
        scoring: {oneOf: [{$ref: "#/components/schemas/Scoring"}, {$ref: "#/components/schemas/Nothing"}]}
        objective: {oneOf: [{$ref: "#/components/schemas/Objective"}, {$ref: "#/components/schemas/Nothing"}]}
        target: {oneOf: [{$ref: "#/components/schemas/Score"}, {$ref: "#/components/schemas/Nothing"}]}
        exact: {type: boolean, nullable: true}
    Step:
      type: object
      description: |
        A throw and the tiles shut, which are `[]` for a throw that ended the turn. The throw is
        `dice`, or `roll` with an optional `dice_count`. Without that, the best count that can make
        the roll is assumed.
      additionalProperties: false
      required: [tiles]
      properties:
        dice: {oneOf: [{$ref: "#/components/schemas/Dice"}, {$ref: "#/components/schemas/Nothing"}]}
        roll: {oneOf: [{$ref: "#/components/schemas/Roll"}, {$ref: "#/components/schemas/Nothing"}]}
        dice_count: {oneOf: [{$ref: "#/components/schemas/DiceCount"}, {$ref: "#/components/schemas/Nothing"}]}
        tiles: {$ref: "#/components/schemas/TileInput"}
    TileInput:
      description: Tiles as an array, as in a query string, or as a lone tile.
      oneOf:
        - $ref: "#/components/schemas/Tiles"
        - $ref: "#/components/schemas/TileText"
        - $ref: "#/components/schemas/Tile"

    # Groups of fields that answers share

    PositionFields:
      type: object
      description: The position that was asked about. `score` is its score if the turn ended now.
      required: [variant, open, score]
      properties:
        variant: {$ref: "#/components/schemas/VariantId"}
        open: {$ref: "#/components/schemas/Tiles"}
        score: {$ref: "#/components/schemas/Score"}
    AimFields:
      type: object
      description: The aim that was played for. `target` comes only with `objective=target`.
      required: [objective]
      properties:
        objective: {$ref: "#/components/schemas/Objective"}
        target: {$ref: "#/components/schemas/Score"}
    ThrowFields:
      type: object
      description: The throw. `dice` comes only if the faces were sent, or listed by `/odds`.
      required: [roll]
      properties:
        roll: {$ref: "#/components/schemas/Roll"}
        dice: {$ref: "#/components/schemas/Dice"}
    Figures:
      type: object
      required: [shut_probability, expected_score]
      properties:
        shut_probability:
          {type: number, format: double, minimum: 0, maximum: 1, description: The chance of shutting the box.}
        expected_score:
          {type: number, format: double, minimum: 0, description: The mean final score.}
        exact: {$ref: "#/components/schemas/Exact"}
    AimFigures:
      allOf:
        - $ref: "#/components/schemas/Figures"
        - type: object
          properties:
            target_probability:
              type: number
              format: double
              minimum: 0
              maximum: 1
              description: With `objective=target`, the chance of ending on the target or less.
    RankFields:
      type: object
      required: [next_dice_count, loss, optimal]
      properties:
        next_dice_count: {$ref: "#/components/schemas/BestDiceCount"}
        loss: {$ref: "#/components/schemas/Loss"}
        optimal: {type: boolean, description: Whether the loss is 0.}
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

    # Answers

    LegalMove:
      type: object
      description: The `tiles` that a move turns over, and the open tiles that it `leaves`.
      required: [tiles, leaves]
      properties:
        tiles: {$ref: "#/components/schemas/Tiles"}
        leaves: {$ref: "#/components/schemas/Tiles"}
    Move:
      description: A move, with the figures of the position that it leaves.
      allOf:
        - $ref: "#/components/schemas/LegalMove"
        - $ref: "#/components/schemas/RankFields"
        - $ref: "#/components/schemas/AimFigures"
    BestMove:
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/AimFields"
        - $ref: "#/components/schemas/ThrowFields"
        - type: object
          required: [turn_over, best, moves]
          properties:
            turn_over: {type: boolean, description: Whether the throw has no legal move.}
            best:
              description: The first of `moves`, or null.
              oneOf: [{$ref: "#/components/schemas/Move"}, {$ref: "#/components/schemas/Nothing"}]
            moves:
              type: array
              description: Every legal move, best first.
              items: {$ref: "#/components/schemas/Move"}
    BestMoves:
      type: object
      required: [results]
      properties:
        results:
          type: array
          description: For each query, its answer or its error.
          items:
            oneOf:
              - $ref: "#/components/schemas/BestMove"
              - $ref: "#/components/schemas/RefusedQuery"
    RefusedQuery:
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Problem"}
    LegalMoves:
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/ThrowFields"
        - type: object
          description: "`playable_tiles` are those in at least one of the listed moves."
          required: [turn_over, moves, playable_tiles]
          properties:
            turn_over: {type: boolean, description: Whether the throw has no legal move.}
            moves:
              type: array
              description: In house order, which is fewest tiles and then highest tiles.
              items: {$ref: "#/components/schemas/LegalMove"}
            playable_tiles: {$ref: "#/components/schemas/Tiles"}
    Odds:
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/AimFields"
        - $ref: "#/components/schemas/AimFigures"
        - type: object
          required: [best_dice_count, throws]
          properties:
            best_dice_count: {$ref: "#/components/schemas/BestDiceCount"}
            throws:
              type: array
              description: One for each number of dice allowed, fewest first; none for a shut box.
              items: {$ref: "#/components/schemas/ThrowOdds"}
    ThrowOdds:
      description: The figures of throwing this many dice, then playing perfectly.
      allOf:
        - $ref: "#/components/schemas/AimFigures"
        - type: object
          required: [dice_count, ways, playable_ways, bust_probability, rolls]
          properties:
            dice_count: {$ref: "#/components/schemas/DiceCount"}
            ways: {type: integer, description: "How many ways the dice can fall: 6 or 36."}
            playable_ways: {type: integer, description: How many of them have a legal move.}
            bust_probability: {$ref: "#/components/schemas/Probability"}
            rolls:
              type: array
              description: One for each total; under `match_dice` and `thai`, each set of faces.
              items: {$ref: "#/components/schemas/RollOdds"}
    RollOdds:
      allOf:
        - $ref: "#/components/schemas/ThrowFields"
        - type: object
          required: [ways, probability, move_count, best]
          properties:
            ways: {type: integer, description: How many ways give this roll.}
            probability: {$ref: "#/components/schemas/Probability"}
            move_count: {type: integer, description: How many legal moves it has.}
            best:
              description: The best of them, or null.
              oneOf: [{$ref: "#/components/schemas/Move"}, {$ref: "#/components/schemas/Nothing"}]
            exact: {$ref: "#/components/schemas/Exact"}
    ScoreDistribution:
      description: It has `strategy` if that was sent, and `objective` if not.
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/AimFigures"
        - type: object
          required: [median, distribution]
          properties:
            objective: {$ref: "#/components/schemas/Objective"}
            target: {$ref: "#/components/schemas/Score"}
            strategy: {$ref: "#/components/schemas/StrategyName"}
            median:
              type: integer
              format: int64
              description: The lowest score whose exact `cumulative` is at least 1/2.
            distribution:
              type: array
              description: Each possible final score, ascending.
              items: {$ref: "#/components/schemas/ScoreChance"}
    ScoreChance:
      type: object
      description: The `probability` of ending on this score, and the `cumulative` of it or less.
      required: [score, probability, cumulative]
      properties:
        score: {$ref: "#/components/schemas/Score"}
        probability: {$ref: "#/components/schemas/Probability"}
        cumulative: {$ref: "#/components/schemas/Probability"}
        exact: {$ref: "#/components/schemas/Exact"}
    Strategies:
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - type: object
          required: [strategies]
          properties:
            roll: {$ref: "#/components/schemas/Roll"}
            dice: {$ref: "#/components/schemas/Dice"}
            strategies:
              type: array
              description: The two objectives, then the four rules of thumb.
              items: {$ref: "#/components/schemas/Strategy"}
    Strategy:
      allOf:
        - $ref: "#/components/schemas/Figures"
        - type: object
          required: [name]
          properties:
            name: {$ref: "#/components/schemas/StrategyName"}
            tiles:
              type: array
              nullable: true
              description: With a throw, the move that it would make, or null if there is none.
              items: {$ref: "#/components/schemas/Tile"}
    Review:
      description: Values, losses and luck are in the objective's unit. `leaves` is what is open.
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/AimFields"
        - type: object
          required: [start_value, end_value, total_loss, total_luck, leaves, final_score, steps]
          properties:
            start_value: {type: number, format: double, description: The value before any throw.}
            end_value: {type: number, format: double, description: The value after the last step.}
            total_loss:
              {type: number, format: double, minimum: 0, description: Every `loss` and `dice_loss`.}
            total_luck: {type: number, format: double, description: The sum of every `luck`.}
            leaves: {$ref: "#/components/schemas/Tiles"}
            final_score:
              {type: integer, format: int64, nullable: true, description: Null while the turn goes on.}
            steps:
              type: array
              description: One for each step sent.
              items: {$ref: "#/components/schemas/ReviewedStep"}
            exact: {$ref: "#/components/schemas/Exact"}
    ReviewedStep:
      description: "`dice_loss` is the cost of the number of dice thrown; `loss` that of the move."
      allOf:
        - $ref: "#/components/schemas/ThrowFields"
        - type: object
          required: [open, dice_count, played, best, dice_loss, loss, luck]
          properties:
            open: {$ref: "#/components/schemas/Tiles"}
            dice_count: {$ref: "#/components/schemas/DiceCount"}
            played:
              description: The move made, or null when stuck.
              oneOf: [{$ref: "#/components/schemas/Move"}, {$ref: "#/components/schemas/Nothing"}]
            best:
              description: The best move, or null when stuck.
              oneOf: [{$ref: "#/components/schemas/Move"}, {$ref: "#/components/schemas/Nothing"}]
            dice_loss: {$ref: "#/components/schemas/Loss"}
            loss: {$ref: "#/components/schemas/Loss"}
            luck:
              type: number
              format: double
              description: |
                The value after the best move, or of being stuck, less that of the throw before it
                fell. It is negated for `objective=score`, so that good luck is always positive.
            exact: {$ref: "#/components/schemas/Exact"}
    Contest:
      description: |
        Without a throw it has `best_dice_count` and `throws`. With one it has `turn_over`, `best`
        and `moves`, and the figures are those after the best move, or after getting stuck.
      allOf:
        - $ref: "#/components/schemas/ContestFigures"
        - type: object
          required: [variant, open, basis, seat, win_probabilities]
          properties:
            variant: {$ref: "#/components/schemas/VariantId"}
            open: {$ref: "#/components/schemas/Tiles"}
            basis: {$ref: "#/components/schemas/Basis"}
            seat: {type: integer, minimum: 1, maximum: 12, description: The mover's seat.}
            win_probabilities:
              type: array
              description: Every seat's chance, in order. They add up to 1.
              items: {$ref: "#/components/schemas/Probability"}
            best_dice_count: {$ref: "#/components/schemas/BestDiceCount"}
            throws:
              type: array
              description: One for each number of dice allowed, fewest first.
              items: {$ref: "#/components/schemas/ContestThrow"}
            roll: {$ref: "#/components/schemas/Roll"}
            dice: {$ref: "#/components/schemas/Dice"}
            turn_over: {type: boolean, description: Whether the throw ends the turn unplayed.}
            best:
              description: The first of `moves`, or null.
              oneOf: [{$ref: "#/components/schemas/ContestMove"}, {$ref: "#/components/schemas/Nothing"}]
            moves:
              type: array
              description: |
                Every legal move, best first. Those within 1e-12 of the best are `optimal`. They
                are ordered by expected score under `objective=score` (not in the long game), then
                by house order. Equal throws are settled likewise, then for two dice.
              items: {$ref: "#/components/schemas/ContestMove"}
    ContestThrow:
      description: The figures of throwing this many dice, then playing perfectly.
      allOf:
        - $ref: "#/components/schemas/ContestFigures"
        - type: object
          required: [dice_count]
          properties:
            dice_count: {$ref: "#/components/schemas/DiceCount"}
    ContestMove:
      allOf:
        - $ref: "#/components/schemas/LegalMove"
        - $ref: "#/components/schemas/RankFields"
        - $ref: "#/components/schemas/ContestFigures"
    Variants:
      type: object
      required: [variants]
      properties:
        variants:
          type: array
          description: By board, then by the other choices in the order that their schemas list.
          items: {$ref: "#/components/schemas/VariantEntry"}
    VariantEntry:
      type: object
      description: The two figures are from the full board, and come from different objectives.
      required: [id, board, one_die, moves, scoring, best_shut_probability, lowest_expected_score]
      properties:
        id: {$ref: "#/components/schemas/VariantId"}
        board: {$ref: "#/components/schemas/Board"}
        one_die: {$ref: "#/components/schemas/OneDie"}
        moves: {$ref: "#/components/schemas/Moves"}
        scoring: {$ref: "#/components/schemas/Scoring"}
        best_shut_probability: {$ref: "#/components/schemas/Probability"}
        lowest_expected_score: {type: number, format: double, description: Under `objective=score`.}
        exact: {$ref: "#/components/schemas/Exact"}
    VariantDetail:
      allOf:
        - $ref: "#/components/schemas/VariantEntry"
        - type: object
          required: [rules, tables]
          properties:
            rules: {$ref: "#/components/schemas/RulesInWords"}
            tables: {$ref: "#/components/schemas/TableLinks"}
    RulesInWords:
      type: object
      description: A sentence for each of the four choices.
      required: [board, one_die, moves, scoring]
      properties:
        board: {type: string}
        one_die: {type: string}
        moves: {type: string}
        scoring: {type: string}
    TableLinks:
      type: object
      description: The path of the variant's table in each format.
      required: [json, csv, npz]
      properties:
        json: {type: string}
        csv: {type: string}
        npz: {type: string}
    VariantTable:
      type: object
      required: [format_version, variant, objective, positions]
      properties:
        format_version: {type: integer, description: Download formats only ever gain fields.}
        variant: {$ref: "#/components/schemas/VariantId"}
        objective: {$ref: "#/components/schemas/TableObjective"}
        positions:
          type: array
          description: Row i is the position with mask i, in which bit t - 1 says if tile t is open.
          items: {$ref: "#/components/schemas/TableRow"}
    TableRow:
      allOf:
        - $ref: "#/components/schemas/Figures"
        - type: object
          required: [open, score, best_dice_count, best_moves]
          properties:
            open: {$ref: "#/components/schemas/Tiles"}
            score: {$ref: "#/components/schemas/Score"}
            best_dice_count: {$ref: "#/components/schemas/BestDiceCount"}
            best_moves: {$ref: "#/components/schemas/MovesByThrow"}
    MovesByThrow:
      type: object
      description: |
        The best move for each throw that is allowed here and has one. A throw's key is its total
        (`7`) or, under `match_dice` and `thai`, its faces ascending (`3,4`; `4`).
      additionalProperties: {$ref: "#/components/schemas/Tiles"}
    Health:
      type: object
      required: [status, version, tables]
      properties:
        status: {type: string, description: Always `ok`.}
        version: {type: string, description: The release of shutbox.}
        tables: {$ref: "#/components/schemas/LoadedTables"}
    LoadedTables:
      type: object
      required: [format_version, digest]
      properties:
        format_version: {type: integer, description: The format of the table files.}
        digest: {type: string, description: A SHA-256 sum over the sums of the table files.}
    Problem:
      type: object
      required: [type, title, status, detail, errors]
      properties:
        type: {type: string, description: "Always `about:blank`: the status gives the kind."}
        title: {type: string, description: The name of the status.}
        status: {type: integer, description: The HTTP status.}
        detail: {type: string, description: The cause and the cure.}
        errors:
          type: array
          description: Up to 10 parameters at fault. It is empty if the cause is not a parameter.
          items: {$ref: "#/components/schemas/Fault"}
    Fault:
      type: object
      required: [parameter, detail]
      properties:
        parameter: {type: string, description: "Its name, or a path such as `steps[0].tiles`."}
        detail: {type: string, description: What is wrong with it.}
