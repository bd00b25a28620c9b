/**
 * The probability of each span among all the ways of choosing spans that do not overlap, given each span's log
 * weight. A token that no span covers weighs 1, unless `mustCover` says that it cannot be left out.
 * The spans are in the order of their first tokens.
 */
export function spanProbabilities(
  spans: readonly { readonly first: number; readonly last: number }[],
  weights: readonly number[],
  mustCover?: Uint8Array,
): number[] {
  const probabilities: number[] = [];
  // Spans compete only within a group that overlaps, and most groups are a single span.
  for (let from = 0, to = 0; from < spans.length; from = to) {
    const start = spans[from].first;
    let end = spans[from].last + 1;
    while (to < spans.length && spans[to].first < end) end = Math.max(end, spans[to++].last + 1);
    if (to - from === 1 && !mustCover) {
      probabilities.push(1 / (1 + Math.exp(-weights[from])));
      continue;
    }
    const forward: number[] = [];
    for (let token = start; token <= end; token++) forward.push(-Infinity);
    const backward = forward.slice();
    forward[0] = backward[end - start] = 0;
    for (let token = start, i = from; token < end; token++) {
      const here = forward[token - start];
      forward[token - start + 1] = logAdd(forward[token - start + 1], here + skipWeight(token, mustCover));
      for (; i < to && spans[i].first === token; i++) {
        forward[spans[i].last + 1 - start] = logAdd(forward[spans[i].last + 1 - start], here + weights[i]);
      }
    }
    for (let token = end - 1, i = to - 1; token >= start; token--) {
      let sum = backward[token - start + 1] + skipWeight(token, mustCover);
      for (; i >= from && spans[i].first === token; i--)
        sum = logAdd(sum, backward[spans[i].last + 1 - start] + weights[i]);
      backward[token - start] = sum;
    }
    for (let i = from; i < to; i++) {
      probabilities.push(
        Math.exp(forward[spans[i].first - start] + weights[i] + backward[spans[i].last + 1 - start] - backward[0]),
      );
    }
  }
  return probabilities;
}

const skipWeight = (token: number, mustCover?: Uint8Array): number => (mustCover?.[token] ? -Infinity : 0);

function logAdd(a: number, b: number): number {
  const top = Math.max(a, b);
  const gap = Math.min(a, b) - top;
  return gap > -20 ? top + Math.log1p(Math.exp(gap)) : top;
}

export function likeliestLabel(scores: readonly number[]): number {
  let best = 0;
  for (let i = 1; i < scores.length; i++) if (scores[i] > scores[best]) best = i;
  return best;
}

/** Turns a span's score for each label into probabilities in place, and returns the span's log weight. */
export function normaliseLabels(scores: number[]): number {
  const top = scores[likeliestLabel(scores)];
  if (top === -Infinity) return (scores.fill(0), top);
  let sum = 0;
  for (let i = 0; i < scores.length; i++) sum += scores[i] = Math.exp(scores[i] - top);
  for (let i = 0; i < scores.length; i++) scores[i] /= sum;
  return top + Math.log(sum);
}
