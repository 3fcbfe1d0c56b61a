// Pans and zooms the mission map. The server has placed the pins and names for each zoom
// (missions/atlas/framing.py), so the map always comes to rest at one of those.

(() => {
  const atlas = document.querySelector(".atlas");
  const frame = atlas.querySelector(".atlas-frame");
  const layer = atlas.querySelector(".map-live");
  const { sheet, cities, frames, zooms } = JSON.parse(atlas.querySelector(".map").dataset.views);
  const links = cities.map((slug) => layer.querySelector(`[data-city="${slug}"]`));
  const buttons = atlas.querySelectorAll("[data-move]");
  const calm = matchMedia("(prefers-reduced-motion: reduce)");

  const STEP = 1.3; // the least that a button zooms by
  const SLOP = 6; // pixels that a tap may slip before it is a drag
  const GLIDE = 220; // milliseconds

  let width, height;
  let home; // the first frame for this width
  let views; // those that the map can rest at, from the whole world inwards
  let arranged; // the view whose places the pins have
  let camera; // the point of the sheet that is in the middle of the frame, and the scale
  let goal; // where the camera is going
  let gliding;

  // Drawing

  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const viewAt = (scale) => views.findLast((view) => view.scale <= scale) ?? views[0];
  const isNamed = (place) => place.length > 3;

  function set(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  }

  function arrange(link, place) {
    const [x, y, size, left, top, nameX, nameY, anchor, detailed, leader] = place;
    const part = (name) => link.querySelector(`.map-${name}`);
    link.classList.toggle("map-unnamed", !isNamed(place));
    link.classList.toggle("map-brief", !detailed);
    set(part("marker"), { transform: `translate(${x} ${y}) scale(${size})` });
    if (!isNamed(place)) return;
    set(part("target"), { x: left, y: top });
    set(part("leader"), { d: leader });
    set(part("label"), { transform: `translate(${nameX} ${nameY})`, "text-anchor": anchor });
  }

  function draw(next) {
    const { x, y, scale } = (camera = next);
    const view = viewAt(scale);
    if (view !== arranged) links.forEach((link, city) => arrange(link, view.places[city]));
    arranged = view;
    set(layer, { transform: `translate(${-x * scale} ${-y * scale})` });
    set(layer.firstElementChild, { transform: `scale(${scale})` });
    const stretch = scale / view.scale - 1;
    view.places.forEach(([left, top], city) => {
      set(links[city], { transform: `translate(${left * stretch} ${top * stretch})` });
    });
  }

  // The camera

  function cameraOf({ centre, scale }) {
    return { x: centre[0] / scale, y: centre[1] / scale, scale };
  }

  function onSheet({ x, y, scale }) {
    const within = (at, room, length) => {
      const edge = Math.min(room / scale, length) / 2;
      return clamp(at, edge, length - edge);
    };
    return { x: within(x, home.width, sheet[0]), y: within(y, height, sheet[1]), scale };
  }

  // Points in the frame are in pixels from its middle. `about` stays where it is.
  function zoomed(from, wanted, about = { x: 0, y: 0 }) {
    const scale = clamp(wanted, views[0].scale, views.at(-1).scale);
    const shift = 1 / from.scale - 1 / scale;
    return { x: from.x + about.x * shift, y: from.y + about.y * shift, scale };
  }

  function panned(from, right, down) {
    return { ...from, x: from.x + right / from.scale, y: from.y + down / from.scale };
  }

  function pointOf(city) {
    const [x, y] = arranged.places[city];
    const { scale } = arranged;
    return { x: (x / scale - camera.x) * camera.scale, y: (y / scale - camera.y) * camera.scale };
  }

  function aim(target) {
    cancelAnimationFrame(gliding);
    goal = onSheet(target);
    const spent = { in: goal.scale >= views.at(-1).scale, out: goal.scale <= views[0].scale };
    for (const button of buttons) button.ariaDisabled = spent[button.dataset.move] ? "true" : null;
  }

  function jump(target) {
    aim(target);
    draw(goal);
    frame.ariaBusy = null;
  }

  function glide(target) {
    if (calm.matches) return jump(target);
    aim(target);
    frame.ariaBusy = "true";
    const from = camera;
    const began = performance.now();
    const step = () => {
      const time = (performance.now() - began) / GLIDE;
      if (time >= 1) return jump(goal);
      const mix = (start, end) => start + (end - start) * (1 - (1 - time) ** 3);
      const scale = 1 / mix(1 / from.scale, 1 / goal.scale);
      draw({ x: mix(from.x, goal.x), y: mix(from.y, goal.y), scale });
      gliding = requestAnimationFrame(step);
    };
    step();
  }

  function zoomIn(about) {
    const view = views.find(({ scale }) => scale >= goal.scale * STEP) ?? views.at(-1);
    glide(zoomed(goal, view.scale, about));
  }

  function zoomOut() {
    glide(zoomed(goal, viewAt(goal.scale / STEP).scale));
  }

  // After a pinch or a turn of the wheel: the nearest zoom, but not back to where it began.
  function settle(began, about) {
    const distance = (scale) => Math.abs(Math.log(scale / camera.scale));
    const scales = views.map(({ scale }) => scale);
    const onward = scales.filter((scale) => (scale - began) * (camera.scale - began) > 0);
    const choices = distance(began) > 0.1 && onward.length ? onward : scales;
    glide(zoomed(camera, choices.sort((a, b) => distance(a) - distance(b))[0], about));
  }

  function closeEnoughToName(city) {
    const naming = (view) => view.scale >= goal.scale && isNamed(view.places[city]);
    const { scale, places } = views.find(naming) ?? views.at(-1);
    return cameraOf({ centre: places[city], scale });
  }

  const moves = {
    in: () => zoomIn(),
    out: zoomOut,
    home: () => glide(cameraOf(home)),
    world: () => glide({ ...cameraOf(frames.at(-1)), x: sheet[0] / 2, scale: views[0].scale }),
  };

  function fit() {
    ({ width, height } = frame.getBoundingClientRect());
    const fitting = frames.findLast((view) => view.width <= width) ?? frames[0];
    if (fitting === home) return;
    home = fitting;
    const world = zooms.findLast(({ scale }) => scale * sheet[0] < home.width + 1);
    const others = zooms.filter(({ scale }) => scale >= world.scale && scale !== home.scale);
    views = [home, ...others].sort((a, b) => a.scale - b.scale);
    jump(cameraOf(home));
  }

  // Fingers and the mouse

  const pointers = new Map();
  let gesture; // from the first pointer down until the next gesture

  function inFrame({ clientX, clientY }) {
    const { left, top } = frame.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  function grip() {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: apart(a, b) };
  }

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary || !pointers.size) {
      pointers.clear();
      gesture = { scale: goal.scale, start: inFrame(event), dragged: false };
    }
    pointers.set(event.pointerId, inFrame(event));
  });

  addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const point = inFrame(event);
    if (!gesture.dragged && pointers.size === 1) {
      const start = pointers.get(event.pointerId);
      if (apart(start, point) < SLOP) return;
      const upOrDown = Math.abs(point.y - start.y) > Math.abs(point.x - start.x);
      if (event.pointerType === "touch" && upOrDown) return;
    }
    const before = grip();
    pointers.set(event.pointerId, point);
    const now = grip();
    const scale = camera.scale * (before.spread ? now.spread / before.spread : 1);
    if (pointers.size > 1) gesture.about = now;
    gesture.dragged = true;
    frame.classList.add("dragged");
    jump(panned(zoomed(camera, scale, before), before.x - now.x, before.y - now.y));
  });

  function release(event) {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    frame.classList.remove("dragged");
    if (gesture.dragged && camera.scale !== arranged.scale) settle(gesture.scale, gesture.about);
  }
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  // Some browsers would scroll the page under two fingers, or drag a link away as a bookmark.
  const keepFromPage = (event) => pointers.size > 1 && event.cancelable && event.preventDefault();
  frame.addEventListener("touchmove", keepFromPage, { passive: false });
  frame.addEventListener("dragstart", (event) => event.preventDefault());

  // A drag is no tap, and a tap on a pin with no name zooms in on it. The second half of a
  // double tap would then land on some other city.
  let tappedTo; // the scale that the last tap zoomed to
  frame.addEventListener("click", (event) => {
    if (event.detail === 0) return; // the Enter key, or a screen reader
    if (event.detail === 1 || tappedTo !== goal.scale) tappedTo = null;
    if (gesture?.dragged || frame.ariaBusy || tappedTo) return event.preventDefault();
    // A phone moves the click itself to the nearest link.
    const away = (city) => apart(pointOf(city), gesture?.start ?? inFrame(event));
    const [city] = [...links.keys()].sort((a, b) => away(a) - away(b));
    const reach = event.target.closest("a[href]") ? 7 : 22;
    if (isNamed(arranged.places[city]) || away(city) > reach) return;
    event.preventDefault();
    glide(closeEnoughToName(city));
    tappedTo = goal.scale;
  });

  frame.addEventListener("dblclick", (event) => {
    if (!event.target.closest("a[href]") && !tappedTo) zoomIn(inFrame(event));
  });

  // The wheel scrolls the page, unless Ctrl is held (as in a trackpad's pinch) or the map has focus.
  let turning;
  function turn(event) {
    if (!event.ctrlKey && !event.metaKey) {
      const limit = event.deltaY > 0 ? views[0] : views.at(-1);
      if (!frame.matches(":focus-within") || (!turning && goal.scale === limit.scale)) return;
    }
    event.preventDefault();
    const about = inFrame(event);
    const began = turning?.began ?? goal.scale;
    const pixels = clamp(event.deltaY * (event.deltaMode ? 20 : 1), -25, 25);
    jump(zoomed(goal, goal.scale * Math.exp(-pixels / 100), about));
    frame.ariaBusy = "true";
    clearTimeout(turning?.timer);
    const stop = () => {
      turning = null;
      settle(began, about);
    };
    turning = { began, timer: setTimeout(stop, 150) };
  }
  frame.addEventListener("wheel", turn, { passive: false });

  // Keys and buttons

  const keys = {
    "+": moves.in,
    "=": moves.in,
    "-": moves.out,
    0: moves.home,
    ArrowLeft: () => glide(panned(goal, -80, 0)),
    ArrowRight: () => glide(panned(goal, 80, 0)),
    ArrowUp: () => glide(panned(goal, 0, -80)),
    ArrowDown: () => glide(panned(goal, 0, 80)),
  };

  frame.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });

  // Tab brings each city into the frame, with its name.
  frame.addEventListener("focusin", ({ target }) => {
    const city = links.indexOf(target);
    if (city < 0 || !target.matches(":focus-visible")) return;
    const { x, y } = pointOf(city);
    const inside = Math.abs(x) < width / 2 - 40 && Math.abs(y) < height / 2 - 40;
    if (!inside || !isNamed(arranged.places[city])) jump(closeEnoughToName(city));
  });

  for (const button of buttons) button.addEventListener("click", moves[button.dataset.move]);

  for (const still of atlas.querySelectorAll(".map-still")) still.remove();
  set(frame, { tabindex: 0, role: "group", "aria-label": frame.dataset.sayName, "aria-describedby": "atlas-help" });
  atlas.classList.add("live");
  fit();
  new ResizeObserver(fit).observe(frame);
})();
