/**
 * Maps items in order, with up to `window` under way at once. Each is started only when the one
 * `window` places before it has been consumed, so what it sees as it starts depends on no timing.
 */
export async function* mapAhead<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  window: number,
  start: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: Promise<Result>[] = [];
  for await (const item of items) {
    const result = start(item);
    // A failure is thrown when its turn comes, and is not unhandled until then.
    result.catch(() => undefined);
    started.push(result);
    for (const first of started.length < window ? [] : started.splice(0, 1)) yield await first;
  }
  for (const result of started) yield await result;
}
