// The mutator that the fuzz tests share. For a long run: FUZZ_SEED=7 FUZZ_FACTOR=100 npx vitest run fuzz.test
import fc from "fast-check";

/** What means something to one parser or another. */
const TOKENS = [
  String.raw`{{ }} {{- -}} /* */ { } [ ] ( ) < > " ' """ \ \u \x \0 \ud800 | >- : := = , . .. $ & &a *a *`.split(" "),
  "? !! ! # - --- + ^ ~ % @ / <<: (? 0x 1e null __proto__ constructor".split(" "),
  [" ", "\n", "\n  ", "\r", "\t", "`", "\0", "\x85", "\xff", "\u2028", "\ufeff", "\ud83d", "😀"],
  ["-1", "2147483648", "9".repeat(20), "9".repeat(400), "1e999"],
].flat();

/** The most is past any recursion that the stack allows. */
const COUNTS = [2, 3, 3, 40, 40, 499, 1200, 12_000];
const MOST_CHARACTERS = 150_000;

const token = fc.constantFrom(...TOKENS);
const count = fc.constantFrom(...COUNTS);
/** fast-check leans to small numbers, which would spare all but the start of a text. */
const place = fc.noBias(fc.nat());
const pick = <Item>(items: readonly Item[]) => place.map((at) => items[at % items.length]!);

type Mutation = (text: string) => string;

/** Rewrites a short stretch of the text, somewhere. */
const rewrite = (change: fc.Arbitrary<Mutation>): fc.Arbitrary<Mutation> =>
  fc.tuple(place, fc.nat(12), change).map(([at, length, changed]) => (text) => {
    const start = at % (text.length + 1);
    return text.slice(0, start) + changed(text.slice(start, start + length)) + text.slice(start + length);
  });

/** One of the samples, after a few mutations: cut, spliced with another, given a token, or with a part repeated or nested. */
export function mangled(samples: readonly string[]): fc.Arbitrary<string> {
  const mutation = fc.oneof(
    rewrite(fc.constant(() => "")),
    rewrite(token.map((added) => () => added)),
    rewrite(token.map((added) => (part) => added + part)),
    rewrite(
      fc.tuple(pick(samples), place).map(
        ([other, at]) =>
          () =>
            other.slice(at % (other.length + 1)).slice(0, 40),
      ),
    ),
    rewrite(count.map((times) => (part) => part.repeat(times))),
    rewrite(
      fc.tuple(token, count).map(
        ([added, times]) =>
          (part) =>
            added.repeat(times) + part,
      ),
    ),
    rewrite(
      fc.tuple(pick(["()", "[]", "{}"]), count).map(
        ([[open, close], times]) =>
          (part) =>
            open!.repeat(times) + part + close!.repeat(times),
      ),
    ),
    place.map(
      (at): Mutation =>
        (text) =>
          text.slice(0, at % (text.length + 1)),
    ),
  );
  return fc
    .tuple(pick(samples), fc.array(mutation, { minLength: 1, maxLength: 3 }))
    .map(([sample, mutations]) => mutations.reduce((text, mutate) => mutate(text).slice(0, MOST_CHARACTERS), sample));
}

type Holder = Record<string, unknown>;

const isHolder = (value: unknown): value is Holder =>
  typeof value === "object" && value !== null && !ArrayBuffer.isView(value);

const slotsIn = (value: unknown): [Holder, string][] =>
  isHolder(value)
    ? Object.keys(value).flatMap((key) => [[value, key] as [Holder, string], ...slotsIn(value[key])])
    : [];

/** A copy of one of the samples in which one field, at any depth, is gone or holds something else. */
export const mangledData = (samples: readonly object[]): fc.Arbitrary<object> =>
  fc
    .tuple(pick(samples), place, fc.option(fc.oneof(fc.jsonValue({ maxDepth: 2 }), token), { nil: undefined }))
    .map(([sample, at, value]) => {
      const copy = structuredClone(sample);
      const slots = slotsIn(copy);
      const [holder, key] = slots[at % slots.length]!;
      if (value === undefined) delete holder[key];
      else holder[key] = value;
      return copy;
    });

/** Fails if `check` throws for any of the inputs. */
export const fuzz = <Input>(
  inputs: fc.Arbitrary<Input>,
  runs: number,
  check: (input: Input) => unknown,
): Promise<void> =>
  fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      await check(input);
    }),
    {
      seed: Number(import.meta.env.FUZZ_SEED ?? 1),
      numRuns: runs * Number(import.meta.env.FUZZ_FACTOR ?? 1),
      endOnFailure: true,
    },
  );
