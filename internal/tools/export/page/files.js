// The file system that Go's package os sees, with Node's calls. It lives in
// memory, and IndexedDB keeps a copy of what is under the player's folder.
"use strict";

const files = (() => {
  const home = "/home";
  const flags = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 0o100, O_EXCL: 0o200, O_TRUNC: 0o1000, O_APPEND: 0o2000, O_DIRECTORY: 0o200000 };
  const nodes = new Map(); // by path; a folder has no bytes
  const opened = new Map(); // by descriptor
  const changed = new Set(); // paths
  let database, timer, lastNumber = 2, lastTime = 0;
  const files = { home, onOutput() {}, onTrouble() {} };

  const fail = (code) => { throw Object.assign(new Error(code), { code }); };
  const parentOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";
  const childrenOf = (path) => [...nodes.keys()].filter((other) => other !== "/" && parentOf(other) === path);
  const find = (path) => nodes.get(path) ?? fail(path !== "/" && find(parentOf(path)).bytes ? "ENOTDIR" : "ENOENT");
  const handle = (descriptor) => opened.get(descriptor) ?? fail("EBADF");
  // No two changes have one time, so the newest save is always known.
  const now = () => (lastTime = Math.max(Date.now(), lastTime + 1));
  const makeNode = (bytes, time = now()) => ({ bytes, size: bytes?.length, time, number: ++lastNumber });

  function resolve(path) {
    const parts = [];
    for (const part of path.split("/")) {
      if (part === "..") parts.pop();
      else if (part && part !== ".") parts.push(part);
    }
    return "/" + parts.join("/");
  }

  function place(path, node) {
    if (find(parentOf(path)).bytes) fail("ENOTDIR");
    nodes.set(path, node);
    node.path = path;
    note(path);
    return node;
  }

  function remove(path) {
    nodes.delete(path);
    note(path);
  }

  // A file that stays open, such as the log, is stored only now and then.
  function note(path) {
    if (!path.startsWith(home + "/")) return;
    changed.add(path);
    timer ??= setTimeout(store, 5000);
  }

  // All that Go did in one turn is stored in one transaction, so a replaced file is never half there.
  const storeSoon = () => queueMicrotask(store);

  function store() {
    clearTimeout(timer);
    timer = undefined;
    if (!database || changed.size === 0) return;
    const paths = [...changed];
    changed.clear();
    const failed = (error) => {
      paths.forEach((path) => changed.add(path));
      files.onTrouble(error);
    };
    try {
      const transaction = database.transaction("files", "readwrite");
      transaction.onabort = () => failed(transaction.error);
      for (const path of paths) {
        const node = nodes.get(path);
        if (node) transaction.objectStore("files").put({ path, bytes: node.bytes?.slice(0, node.size), time: node.time });
        else transaction.objectStore("files").delete(path);
      }
      transaction.commit(); // now, as the page may be closing
    } catch (error) {
      failed(error);
    }
  }

  function resize(node, size) {
    if (size > node.bytes.length) {
      const grown = new Uint8Array(Math.max(size, 2 * node.bytes.length));
      grown.set(node.bytes);
      node.bytes = grown;
    }
    node.bytes.fill(0, size, node.size);
    node.size = size;
    node.time = now();
    note(node.path);
  }

  const describe = (node) => ({
    isDirectory: () => !node.bytes, mode: node.bytes ? 0o100666 : 0o40777, size: node.size ?? 0, ino: node.number,
    dev: 1, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0, atimeMs: node.time, mtimeMs: node.time, ctimeMs: node.time,
  });

  const byPath = {
    stat: (path) => describe(find(path)),
    lstat: (path) => describe(find(path)),
    chmod: (path) => void find(path),
    readlink: (path) => find(path) && fail("EINVAL"),
    readdir: (path) => (find(path).bytes ? fail("ENOTDIR") : childrenOf(path).map((child) => child.split("/").pop())),
    mkdir: (path) => void (nodes.has(path) ? fail("EEXIST") : place(path, makeNode())),
    open(path, how) {
      if (nodes.has(path) && how & flags.O_EXCL) fail("EEXIST");
      const node = nodes.has(path) || !(how & flags.O_CREAT) ? find(path) : place(path, makeNode(new Uint8Array()));
      const writes = how & (flags.O_WRONLY | flags.O_RDWR);
      if (!node.bytes && writes) fail("EISDIR");
      if (node.bytes && how & flags.O_DIRECTORY) fail("ENOTDIR");
      if (how & flags.O_TRUNC) resize(node, 0);
      opened.set(++lastNumber, { node, writes, appends: how & flags.O_APPEND, at: 0 });
      return lastNumber;
    },
    unlink(path) {
      if (!find(path).bytes) fail("EISDIR");
      remove(path);
      storeSoon();
    },
    rmdir(path) {
      if (find(path).bytes) fail("ENOTDIR");
      if (childrenOf(path).length > 0) fail("ENOTEMPTY");
      remove(path);
    },
    rename(from, to) {
      const node = find(from);
      to = resolve(to);
      if (to === from) return;
      if (nodes.has(to) && !nodes.get(to).bytes) fail("EISDIR");
      const children = childrenOf(from);
      place(to, node);
      children.forEach((child) => byPath.rename(child, to + child.slice(from.length)));
      remove(from);
      storeSoon();
    },
  };

  const byDescriptor = {
    fstat: (descriptor) => describe(handle(descriptor).node),
    fchmod: (descriptor) => void handle(descriptor),
    fsync: (descriptor) => void (handle(descriptor).writes && storeSoon()),
    ftruncate: (descriptor, size) => resize(handle(descriptor).node, size),
    close(descriptor) {
      byDescriptor.fsync(descriptor);
      opened.delete(descriptor);
    },
    read(descriptor, into, offset, length, position) {
      const file = handle(descriptor), start = position ?? file.at;
      const bytes = (file.node.bytes ?? fail("EISDIR")).subarray(start, Math.min(start + length, file.node.size));
      into.set(bytes, offset);
      if (position === null) file.at += bytes.length;
      return bytes.length;
    },
    write(descriptor, bytes, offset, length, position) {
      bytes = bytes.subarray(offset, offset + length);
      if (descriptor <= 2) return writeSync(descriptor, bytes);
      const file = handle(descriptor), start = file.appends ? file.node.size : position ?? file.at;
      if (!file.writes) fail("EBADF");
      resize(file.node, Math.max(file.node.size, start + length));
      file.node.bytes.set(bytes, start);
      if (position === null) file.at = start + length;
      return length;
    },
  };

  const streams = [1, 2].map(() => ({ decoder: new TextDecoder(), rest: "" }));
  function writeSync(descriptor, bytes) {
    const stream = streams[descriptor - 1];
    const lines = (stream.rest + stream.decoder.decode(bytes, { stream: true })).split("\n");
    stream.rest = lines.pop();
    lines.forEach((line) => files.onOutput(line, descriptor === 2));
    return bytes.length;
  }

  // Each call answers at once, through the callback that Go adds to its arguments.
  const answering = (call) => (...args) => {
    const answer = args.pop();
    let result;
    try {
      result = call(...args);
    } catch (error) {
      return answer(typeof error.code === "string" ? error : { code: "EIO" });
    }
    answer(null, result);
  };
  globalThis.fs = { constants: flags, writeSync };
  for (const name of ["link", "symlink", "chown", "fchown", "lchown", "truncate", "utimes"]) fs[name] = answering(() => fail("ENOSYS"));
  for (const [name, call] of Object.entries(byDescriptor)) fs[name] = answering(call);
  for (const [name, call] of Object.entries(byPath)) fs[name] = answering((path, ...rest) => call(resolve(path), ...rest));
  globalThis.path = { resolve };

  for (const folder of ["/", "/tmp", "/game", home]) nodes.set(folder, makeNode());
  files.put = (path, bytes) => place(path, makeNode(bytes));
  files.store = store;

  // restore reads what the game kept. If it cannot, the game still plays, and nothing is kept.
  files.restore = async (name) => {
    const result = (request) => new Promise((succeed, failed) => {
      request.onsuccess = () => succeed(request.result);
      request.onerror = () => failed(request.error);
    });
    try {
      const request = indexedDB.open("umg:" + name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
      const found = await result(request);
      for (const { path, bytes, time } of await result(found.transaction("files").objectStore("files").getAll())) {
        nodes.set(path, { ...makeNode(bytes, time), path });
        lastTime = Math.max(lastTime, time);
      }
      database = found;
    } catch (error) {
      files.onTrouble(error);
    }
  };
  return files;
})();
