// Downloads the game's files. The runtime's pieces are expanded and compiled while later ones are on their way.
"use strict";

const loader = (() => {
  // download calls advance with the size of each chunk that comes.
  async function download(address, advance) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address.split("?")[0]}: the server answered ${response.status}`);
    return response.body.pipeThrough(new TransformStream({
      transform(chunk, next) {
        advance(chunk.length);
        next.enqueue(chunk);
      },
    }));
  }

  // records yields those of a runtime: each is a length and that many bytes, and an empty one ends them.
  async function* records(stream) {
    const reader = stream.getReader();
    let rest = new Uint8Array();
    async function take(count) {
      const bytes = new Uint8Array(count);
      for (let filled = 0; filled < count;) {
        if (rest.length === 0) rest = (await reader.read()).value;
        if (!rest) throw new Error("the runtime is cut short");
        const part = rest.subarray(0, count - filled);
        bytes.set(part, filled);
        filled += part.length;
        rest = rest.subarray(part.length);
      }
      return bytes;
    }
    const takeRecord = async () => take(new DataView((await take(4)).buffer).getUint32(0, true));
    if (new TextDecoder().decode(await take(8)) !== "UMGWASM\n") throw new Error("the server sent something else in place of the runtime");
    await takeRecord(); // how it was built
    for (let record; (record = await takeRecord()).length > 0;) yield record;
  }

  function expand(piece, expander) {
    const worker = new Worker(expander);
    worker.postMessage(piece, [piece.buffer]);
    return new Promise((succeed, fail) => {
      worker.onmessage = ({ data }) => succeed(data);
      worker.onerror = ({ message }) => fail(new Error(message ?? "expand.js did not load"));
    }).finally(() => worker.terminate());
  }

  return {
    file: async (address, advance) => new Uint8Array(await new Response(await download(address, advance)).arrayBuffer()),
    async runtime(address, expander, advance) {
      const { readable, writable } = new TransformStream();
      const writer = writable.getWriter();
      async function feed() {
        let written;
        for await (const piece of records(await download(address, advance))) {
          written = Promise.all([expand(piece, expander), written]).then(([bytes]) => writer.write(bytes));
        }
        await written;
        await writer.close();
      }
      const compiled = WebAssembly.compileStreaming(new Response(readable, { headers: { "Content-Type": "application/wasm" } }));
      return (await Promise.all([compiled, feed()]))[0];
    },
  };
})();
