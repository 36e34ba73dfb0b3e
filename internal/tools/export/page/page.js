// Loads the runtime and the game, and is the page's side of package browser.
"use strict";

(() => {
  const element = (id) => document.getElementById(id);
  const { about, runtime, expander, pack, fonts } = document.body.dataset;
  const complaints = []; // the latest of standard error
  let canvas, over = false;

  function say(text) {
    element("status").textContent = text;
  }

  function warn(text) {
    Object.assign(element("warning"), { textContent: text, hidden: false });
  }

  function stop(text, details = "") {
    if (over) return;
    over = true;
    say(text);
    Object.assign(element("details"), { textContent: details, hidden: !details });
    element("cover").hidden = false;
    element("progress").hidden = true;
    sounds.forEach((sound) => sound.close());
    files.store();
  }

  function stopForNow(text, details) {
    stop(text, details);
    element("again").hidden = false;
    element("again").focus();
  }

  // obstacle says why this browser cannot run the game, if it cannot.
  function obstacle() {
    // A module with one function, of which a local is a vector.
    const vectors = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11);
    if (location.protocol === "file:") {
      return "A browser runs this game only from a web server. Put its folder on one, or try it with: umg export --target web --serve";
    }
    if (!globalThis.WebAssembly?.validate(vectors)) {
      return "This browser is too old for the game, or has WebAssembly switched off. Try a recent Chrome, Edge, Firefox or Safari.";
    }
    const graphics = document.createElement("canvas").getContext("webgl2");
    graphics?.getExtension("WEBGL_lose_context")?.loseContext();
    return graphics ? "" : "This game needs WebGL 2. Switch on graphics acceleration in the browser's settings, or try another browser.";
  }

  const advance = (bytes) => (element("progress").value += bytes);

  async function fetchGame() {
    files.put("/game/game.json", new TextEncoder().encode(about));
    await Promise.all([pack, fonts].map(async (address) => files.put("/game/" + address.split("?")[0], await loader.file(address, advance))));
  }

  // The runtime starts its sound at the first click or key, and keeps the context to itself.
  const sounds = [];
  if (globalThis.AudioContext) {
    globalThis.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        sounds.push(this);
      }
    };
  }

  // A hidden page gets no frames, so the game stands still. It may never be shown again.
  function leave() {
    if (over) return;
    umgPage.onLeave();
    files.store();
    sounds.forEach((sound) => sound.suspend());
  }

  function watchVisibility() {
    addEventListener("pagehide", leave);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) leave();
      else if (!over) sounds.forEach((sound) => sound.resume());
    });
  }

  function toggleFullScreen() {
    const asked = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    asked.catch(() => {}); // a browser may want a fresh click first
  }

  function showFocus() {
    element("focus").hidden = document.hasFocus() && document.activeElement === canvas || !element("touch").hidden;
  }

  function showGame() {
    canvas = document.querySelector("canvas");
    canvas.requestFullscreen = toggleFullScreen; // the whole page, so that its buttons come too
    touch.point(canvas);
    element("cover").hidden = true;
    element("bar").hidden = false;
    element("bar").onmousedown = (event) => event.preventDefault(); // the game keeps the keyboard
    element("fullscreen").hidden = !document.fullscreenEnabled;
    element("fullscreen").onclick = toggleFullScreen;
    element("menu").onclick = () => [true, false].forEach((down) => touch.press("f10", down));
    addEventListener("pointerdown", () => over || canvas.focus(), true);
    for (const type of ["focus", "blur"]) addEventListener(type, () => setTimeout(showFocus), true);
    if (document.hasFocus()) canvas.focus();
    showFocus();
    performance.mark("first frame");
  }

  globalThis.umgPage = {
    touch,
    warn,
    onLeave() {},
    onChosen() {},
    // started is called in the first tick, which is drawn before the next frame.
    started: () => requestAnimationFrame(showGame),
    download(name, bytes) {
      const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])), download: name });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    },
    // choose asks for a file, and hands its path to onChosen.
    choose(extension) {
      const picker = Object.assign(document.createElement("input"), { type: "file", accept: extension });
      picker.onchange = async () => {
        const [file] = picker.files, path = "/tmp/" + file.name.replaceAll("/", "_");
        files.put(path, new Uint8Array(await file.arrayBuffer()));
        umgPage.onChosen(path);
      };
      picker.click();
    },
  };

  files.onOutput = (line, isComplaint) => {
    console[isComplaint ? "warn" : "log"]("%s", line);
    if (isComplaint && complaints.push(line) > 12) complaints.shift();
  };
  files.onTrouble = (error) => warn(`This browser is not keeping the game's saves (${error?.name}). ` +
    "It may be out of space, or blocking this site's storage. You can still download a save from the menu.");

  function warnOfOtherTabs(name) {
    navigator.locks?.request("umg:" + name, { ifAvailable: true }, (lock) => {
      if (lock) return new Promise(() => {}); // held until the page goes
      warn("This game is open in another tab too. The one that you close last decides where you go on from.");
    }).catch(() => {}); // a sandboxed frame has no locks
  }

  // commandLine is empty unless a link such as #join=ADDRESS&key=WORD says otherwise.
  function commandLine() {
    const link = new URLSearchParams(location.hash.slice(1));
    return link.has("join") ? ["join", "--key=" + (link.get("key") ?? ""), "--", link.get("join")] : [];
  }

  async function play() {
    const go = new Go();
    const { name } = JSON.parse(about);
    element("progress").hidden = false;
    say("Loading…");
    let instance;
    try {
      const [module] = await Promise.all([loader.runtime(runtime, expander, advance), fetchGame(), files.restore(name)]);
      instance = await WebAssembly.instantiate(module, go.importObject);
    } catch (error) {
      return stopForNow("The game could not be loaded. Check your connection, and that all of its files are on the server.", error.message);
    }
    say("Starting…");
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    warnOfOtherTabs(name);
    watchVisibility();
    process.cwd = () => "/";
    go.argv = [name, ...(globalThis.umgArguments ?? commandLine())];
    // The collector has no core of its own here, so it runs less often until memory is scarce.
    go.env = { UMG_HOME: files.home, GOGC: "250", GOMEMLIMIT: "1GiB" };
    go.exit = (status) => {
      go._resume = () => {}; // its listeners outlive it
      if (status === 0) stopForNow("The game has ended.");
      else stopForNow("The game has stopped.", errors());
    };
    await go.run(instance);
  }

  const errors = () => complaints.filter((line) => !line.startsWith("note:")).join("\n");

  element("again").onclick = () => location.reload();
  element("warning").onclick = () => (element("warning").hidden = true);
  addEventListener("hashchange", () => location.reload());
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && stopForNow("The game has stopped.", error.message));
  const problem = obstacle();
  if (problem) stop(problem);
  else play().catch((error) => stopForNow("The game has stopped.", error.message));
})();
