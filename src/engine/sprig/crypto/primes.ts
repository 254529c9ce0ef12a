import { fromBytes } from "../../../core/bytes.ts";
import type { RandomStream } from "../../../core/random.ts";
import { toNumber } from "./der.ts";
import { power } from "./power.ts";

/** Sieving further costs more than the tests that it saves, on primes of 1024 bits. */
const SIEVE_LIMIT = 1 << 18;
/** Candidates sieved at a time: enough to hold a prime of 2048 bits nearly always. */
const SIEVE_LENGTH = 4096;

/** Their greatest common divisor, and what to multiply `number` by to get it modulo `modulus`. */
export function euclid(number: bigint, modulus: bigint): { divisor: bigint; inverse: bigint } {
  let divisor = modulus;
  let remainder = number % modulus;
  let inverse = 0n;
  let nextInverse = 1n;
  while (remainder !== 0n) {
    const quotient = divisor / remainder;
    const smaller = divisor - quotient * remainder;
    const later = inverse - quotient * nextInverse;
    divisor = remainder;
    remainder = smaller;
    inverse = nextInverse;
    nextInverse = later;
  }
  return { divisor, inverse: inverse < 0n ? inverse + modulus : inverse };
}

let oddPrimes: number[] | undefined;

function listOddPrimes(): number[] {
  const primes: number[] = [];
  const isComposite = new Uint8Array(SIEVE_LIMIT);
  for (let number = 3; number < SIEVE_LIMIT; number += 2) {
    if (isComposite[number]) continue;
    primes.push(number);
    for (let multiple = number * number; multiple < SIEVE_LIMIT; multiple += 2 * number) isComposite[multiple] = 1;
  }
  return primes;
}

/** Most significant first. */
const wordsOf = (number: bigint): Float64Array =>
  Float64Array.from(number.toString(16).match(/.{1,8}(?=(?:.{8})*$)/g)!, (word) => parseInt(word, 16));

/** Several times quicker than `%` on a `number` beyond 32 bits. */
const modulo = (number: number, prime: number): number => number - Math.floor(number / prime) * prime;

/** Word by word across all primes, whose divisions the processor can then overlap. */
function residues(number: bigint, primes: readonly number[]): Float64Array {
  const rests = new Float64Array(primes.length);
  for (const word of wordsOf(number)) takeIn(word, rests, primes);
  return rests;
}

function takeIn(word: number, rests: Float64Array, primes: readonly number[]): void {
  for (let i = 0; i < primes.length; i++) rests[i] = modulo(rests[i]! * 2 ** 32 + word, primes[i]!);
}

function smallInverse(number: number, prime: number): number {
  if (number <= 1) return number;
  return modulo((prime - Math.floor(prime / number)) * smallInverse(modulo(prime, number), prime), prime);
}

/** Marks each `i` for which `start + i * step` has a small factor. */
function sieve(start: bigint, step: bigint): Uint8Array {
  const hasFactor = new Uint8Array(SIEVE_LENGTH);
  const primes = (oddPrimes ??= listOddPrimes());
  const starts = residues(start, primes);
  const steps = residues(step, primes);
  for (let index = 0; index < primes.length; index++) {
    const prime = primes[index]!;
    const inverse = smallInverse(steps[index]!, prime);
    if (inverse === 0) continue;
    const first = modulo((prime - starts[index]!) * inverse, prime) | 0;
    for (let i = first; i < SIEVE_LENGTH; i += prime) hasFactor[i] = 1;
  }
  return hasFactor;
}

/** Fermat's test, in the cheapest base. */
function passesBaseTwo(candidate: bigint): boolean {
  const result = power(2n, candidate >> 1n, candidate);
  return result === 1n || result === candidate - 1n;
}

function passesMillerRabin(candidate: bigint, base: bigint): boolean {
  const last = candidate - 1n;
  let span = last & -last;
  let result = power(base, last / span, candidate);
  if (result === 1n) return true;
  for (; span > 2n && result !== last; span >>= 1n) result = (result * result) % candidate;
  return result === last;
}

export const randomNumber = (stream: RandomStream, bits: number): bigint => toNumber(fromBytes(stream.bytes(bits / 8)));

/**
 * A prime that is 1 modulo the even number `step`, with its top two bits set. Nobody chooses the candidates, and a
 * random composite of this size passes even one of the two tests less often than once in 2^90.
 */
export function randomPrime(stream: RandomStream, bits: number, step = 2n): bigint {
  for (;;) {
    const drawn = randomNumber(stream, bits) | (3n << BigInt(bits - 2));
    const start = drawn - (drawn % step) + step + 1n;
    const hasFactor = sieve(start, step);
    for (let i = hasFactor.indexOf(0); i !== -1; i = hasFactor.indexOf(0, i + 1)) {
      const candidate = start + BigInt(i) * step;
      if (candidate >> BigInt(bits) !== 0n) break;
      if (passesBaseTwo(candidate) && passesMillerRabin(candidate, randomNumber(stream, bits - 8))) return candidate;
    }
  }
}
