"""Answers each list of questions on standard input in a new process, where no cache is warm.

Forking finds the caches of the whole process too, without having to know where they are.
"""

import json
import os
import sys

import shutbox


def answer(box, method, query):
    try:
        return getattr(box, method)(**query)
    except shutbox.QuestionError as error:
        return {"refused": str(error)}


def main(tables):
    box = shutbox.Tablebase(tables)  # it has read no table yet
    for questions in json.load(sys.stdin):
        if not os.fork():
            answers = [answer(box, *question) for question in questions]
            print(json.dumps(answers, default=str), flush=True)
            os._exit(0)
        if os.wait()[1]:
            sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
