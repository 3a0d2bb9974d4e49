// The prizes of an answer, which gives them by score or by range: `{"0": 10, "1-5": 2}`.

export const prizesIn = ({ payouts }) =>
  Object.entries(payouts)
    .map(([scores, amount]) => {
      const [first, last = first] = scores.split("-").map(Number);
      return { first, last, amount };
    })
    .sort((a, b) => a.first - b.first);

export const prizeFor = (score, answer) =>
  prizesIn(answer).find(({ first, last }) => first <= score && score <= last)?.amount ?? 0;

// The sign in prizes as they were typed, if any. The API allows only one, and does not give it back.
export const currencyOf = (typed) => typed.match(/[$£€¥₹]/)?.[0] ?? "";
