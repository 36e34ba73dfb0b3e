// Sticks and buttons for a touch screen. The game says which it needs, and reads them on each tick.
"use strict";

const touch = (() => {
  const panel = document.getElementById("touch");
  const axes = [0, 0, 0, 0];
  let presses = [], changed = false;

  function press(control, down) {
    presses.push({ control, down });
    changed = true;
  }

  // follow calls move while one finger is on an element, and lift when it goes.
  function follow(element, move, lift) {
    let finger = null;
    element.onpointerdown = (event) => {
      event.preventDefault(); // the game keeps the keyboard
      if (finger !== null) return;
      finger = event.pointerId;
      element.setPointerCapture(finger);
      move(event, true);
    };
    element.onpointermove = (event) => event.pointerId === finger && move(event, false);
    element.release = () => {
      if (finger !== null) lift();
      finger = null;
    };
    element.onlostpointercapture = (event) => event.pointerId === finger && element.release();
    element.oncontextmenu = (event) => event.preventDefault();
    return element;
  }

  function stick(index) {
    const base = Object.assign(document.createElement("div"), { className: "stick" });
    const knob = base.appendChild(document.createElement("div"));
    const reach = 40; // pixels
    const tilt = (x, y) => {
      const length = Math.max(Math.hypot(x, y), 1);
      axes.splice(2 * index, 2, x / length, y / length);
      knob.style.translate = `${reach * x / length}px ${reach * y / length}px`;
      changed = true;
    };
    return follow(base, (event) => {
      const box = base.getBoundingClientRect();
      tilt((event.clientX - box.x - box.width / 2) / reach, (event.clientY - box.y - box.height / 2) / reach);
    }, () => tilt(0, 0));
  }

  function button({ label, control }) {
    const element = Object.assign(document.createElement("button"), { textContent: label, tabIndex: -1 });
    const hold = (down) => press(control, element.classList.toggle("held", down));
    return follow(element, (_, first) => first && hold(true), () => hold(false));
  }

  const releaseAll = () => panel.querySelectorAll(".stick, button").forEach((element) => element.release());

  // A finger on the game itself is the mouse.
  function point(canvas) {
    const send = (type, { clientX, clientY }) => canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY, bubbles: true }));
    let finger = null;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "mouse" || finger !== null) return;
      finger = event.pointerId;
      send("mousemove", event);
      send("mousedown", event);
    });
    canvas.addEventListener("pointermove", (event) => event.pointerId === finger && send("mousemove", event));
    for (const type of ["pointerup", "pointercancel"]) {
      canvas.addEventListener(type, (event) => {
        if (event.pointerId !== finger) return;
        finger = null;
        send("mouseup", event);
      });
    }
  }

  // They show while fingers are what the player uses.
  panel.hidden = !matchMedia("(pointer: coarse)").matches;
  addEventListener("pointerdown", (event) => (panel.hidden = event.pointerType === "mouse"), true);
  addEventListener("keydown", () => (panel.hidden = true), true);
  addEventListener("gamepadconnected", () => (panel.hidden = true));

  return {
    press,
    point,
    show(layout) {
      releaseAll();
      const buttons = Object.assign(document.createElement("div"), { className: "buttons" });
      const all = (layout.buttons ?? []).map(button);
      buttons.append(...all.slice(0, 1), ...all.slice(1).reverse()); // they are laid out from the right
      panel.replaceChildren(...[layout.left && stick(0), buttons, layout.right && stick(1)].filter(Boolean));
    },
    rest(resting) {
      if (panel.classList.toggle("resting", resting)) releaseAll();
    },
    // take returns "" if nothing has happened since it was last called.
    take() {
      const news = changed ? JSON.stringify({ axes, presses }) : "";
      presses = [];
      changed = false;
      return news;
    },
  };
})();
