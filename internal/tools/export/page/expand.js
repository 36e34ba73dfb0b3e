// A worker that expands one piece of the runtime: a .lzma file whose size is stated, and in which position predicts nothing.
"use strict";

function expand(input) {
  const header = new DataView(input.buffer, input.byteOffset);
  const out = new Uint8Array(header.getUint32(5, true));
  const contextShift = 8 - input[0];
  // Where each group of chances starts.
  const isCopy = 0, isRecent = 12, isOlder = 24, isLong = 60, slots = 72, near = 328, aligned = 456;
  const newLength = 472, recentLength = 746, literals = 1020;
  const chances = new Uint16Array(literals + (0x300 << input[0])).fill(1024);
  // The decoder's registers hold unsigned bits in signed numbers, which an engine keeps unboxed.
  const WIDTH = 0, CODE = 1, AT = 2, SIGN = 1 << 31;
  const r = Int32Array.of(-1, header.getInt32(14), 18);

  function widen() {
    if (r[WIDTH] >>> 24 !== 0) return;
    r[WIDTH] <<= 8;
    r[CODE] = r[CODE] << 8 | input[r[AT]++];
  }

  function bit(index) {
    const chance = chances[index], bound = Math.imul(r[WIDTH] >>> 11, chance);
    let value = 0;
    if ((r[CODE] ^ SIGN) < (bound ^ SIGN)) {
      r[WIDTH] = bound;
      chances[index] = chance + (2048 - chance >> 5);
    } else {
      r[WIDTH] -= bound;
      r[CODE] -= bound;
      chances[index] = chance - (chance >> 5);
      value = 1;
    }
    widen();
    return value;
  }

  function plain(count) {
    let value = 0;
    for (; count > 0; count--) {
      r[WIDTH] >>>= 1;
      const isOne = ~(r[CODE] - r[WIDTH] >> 31);
      r[CODE] -= r[WIDTH] & isOne;
      value = value << 1 | isOne & 1;
      widen();
    }
    return value;
  }

  function tree(base, count) {
    let node = 1;
    for (let i = 0; i < count; i++) node = node << 1 | bit(base + node);
    return node - (1 << count);
  }

  function reversedTree(base, count) {
    let value = 0;
    for (let i = 0, node = 1; i < count; i++) {
      node = node << 1 | bit(base + node);
      value |= (node & 1) << i;
    }
    return value;
  }

  function length(base) {
    if (!bit(base)) return 2 + tree(base + 2, 3);
    return bit(base + 1) ? 18 + tree(base + 18, 8) : 10 + tree(base + 10, 3);
  }

  function distance(length) {
    const slot = tree(slots + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1, base = (2 | slot & 1) << count;
    return base + (slot < 14 ? reversedTree(near + base - slot, count) : (plain(count - 4) << 4) + reversedTree(aligned, 4));
  }

  // After a copy, expected is the byte that it would have gone on with, and otherwise -1.
  function literal(previous, expected) {
    const base = literals + 0x300 * (previous >> contextShift);
    let node = 1;
    for (let i = 7, agrees = expected >= 0; i >= 0; i--) {
      const guess = expected >> i & 1;
      node = node << 1 | bit(base + node + (agrees ? 1 + guess << 8 : 0));
      agrees = agrees && (node & 1) === guess;
    }
    return node;
  }

  const recent = new Int32Array(4);
  for (let at = 0, state = 0; at < out.length;) {
    if (!bit(isCopy + state)) {
      out[at] = literal(at > 0 ? out[at - 1] : 0, state < 7 ? -1 : out[at - 1 - recent[0]]);
      at++;
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    let count = 1, index = 0, from;
    if (bit(isRecent + state)) {
      while (index < 3 && bit(isOlder + 12 * index + state)) index++;
      if (index > 0 || bit(isLong + state)) count = length(recentLength);
      from = recent[index];
      state = state >= 7 ? 11 : count > 1 ? 8 : 9;
    } else {
      count = length(newLength);
      from = distance(count);
      index = 3;
      state = state >= 7 ? 10 : 7;
    }
    for (; index > 0; index--) recent[index] = recent[index - 1];
    recent[0] = from;
    for (const end = at + count; at < end; at++) out[at] = out[at - 1 - from];
  }
  if (r[CODE] !== 0 || r[AT] !== input.length) throw new Error("the runtime is damaged");
  return out;
}

globalThis.onmessage = ({ data }) => {
  const bytes = expand(data);
  postMessage(bytes, [bytes.buffer]);
};
