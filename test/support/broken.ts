import fc from "fast-check";

/** What parsers and regular expressions stumble over. */
const SNAGS = [
  ..." \t\n\r\"\\'`,;:|#*-./<>=[]{}()01aAé\0\uFEFF😀",
  ...["\r\n", '\\"', "A\t", "a ", "1 ", "1.", "a, ", "->", "//", "/*", "```", "NaN", "__proto__"],
];

const snag = fc.constantFrom(...SNAGS);
const placeIn = (whole) => fc.noBias(fc.nat(whole.length));

/** The text's bytes after a few cuts, insertions and repeats, or any bytes at all. */
export function damaged(text) {
  const insertion = fc.oneof(
    snag.map((it) => Buffer.from(it)),
    fc.uint8Array({ maxLength: 3 }),
    placeIn(text).map((from) => Buffer.from(text.slice(from, from + 30))),
  );
  const edit = fc.tuple(placeIn(text), fc.constantFrom(0, 0, 1, 5, 40, Infinity), insertion);
  const apply = (bytes, [at, cut, inserted]) =>
    Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + cut)]);
  const edited = fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) => edits.reduce(apply, Buffer.from(text)));
  const noise = fc.uint8Array({ maxLength: 200 }).map((it) => Buffer.from(it));
  return fc.oneof({ arbitrary: edited, weight: 9 }, { arbitrary: noise, weight: 1 });
}

/**
 * The text with a long run of one snag in it, as `{ at, unit, bytes() }`. Linear work on a run takes
 * milliseconds. Quadratic work takes thousands of times as long.
 */
export function flooded(text, length = 100_000) {
  return fc.noShrink(fc.tuple(placeIn(text), fc.noBias(snag))).map(([at, unit]) => ({
    at,
    unit,
    bytes: () =>
      Buffer.from(text.slice(0, at) + unit.repeat(length / unit.length) + text.slice(at)),
  }));
}

const ODD_VALUES = [
  ...[
    undefined,
    null,
    true,
    0,
    -1,
    0.5,
    1e9,
    1e308,
    "",
    " ",
    "7",
    "__proto__",
    "constructor",
    "\ud83d",
  ],
  ...[[], [null], [[]], [[9, 2]], ["x"], [{}], {}, { length: 1e9 }, { toString: 0 }],
];

/** Valid JSON of the wrong shape: the value with a few of its parts replaced or taken out. */
export function misshapen(value) {
  const change = fc.tuple(
    fc.noBias(fc.constantFrom(...pathsIn(value))),
    fc.noBias(fc.constantFrom(...ODD_VALUES)),
  );
  return fc
    .array(change, { minLength: 1, maxLength: 3 })
    .map((changes) => JSON.stringify(changes.reduce(replaced, value)));
}

function pathsIn(value) {
  if (typeof value !== "object" || !value) return [];
  return Object.entries(value).flatMap(([key, part]) => [
    [key],
    ...pathsIn(part).map((it) => [key, ...it]),
  ]);
}

function replaced(value, [[key, ...rest], odd]) {
  if (key === undefined) return odd;
  if (typeof value !== "object" || !value) return value;
  const copy = Array.isArray(value) ? [...value] : { ...value };
  return Object.assign(copy, { [key]: replaced(value[key], [rest, odd]) });
}
