"use strict";
// Text from the replay reaches the page only as textContent or as an attribute, never as markup.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const views = data.views.map((steps) =>
  steps.map(([events, picture, told]) => ({
    events,
    picture,
    sentences: told.map((index) => data.sentences[index]),
  })),
);
const viewButtons = [...byId("views").children];

let steps = views[0];
let now = 0;
let place = 0; // in events, so that a look at a view with fewer steps does not lose it
let timer = null;

function element(index) {
  const [tag, attributes, content] = data.elements[index];
  const node = document.createElementNS(byId("table").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (typeof content === "string") node.textContent = content;
  else node.append(...content.map(element));
  return node;
}

function logEntry(index) {
  const entry = document.createElement("li");
  for (const [text, isHeading] of steps[index].sentences) {
    const line = entry.appendChild(document.createElement("p"));
    line.textContent = text;
    line.classList.toggle("heading", isHeading);
  }
  entry.onclick = () => goTo(index);
  return entry;
}

function drawLog() {
  const log = byId("log");
  log.querySelector(".now")?.classList.remove("now");
  while (log.children.length > now + 1) log.lastChild.remove();
  for (let index = log.children.length; index <= now; index++) log.append(logEntry(index));
  log.lastChild.classList.add("now");
  log.scrollTop = log.scrollHeight;
}

function draw() {
  const { picture } = steps[now];
  byId("table").replaceChildren(...(picture === null ? [] : [element(picture)]));
  byId("no-picture").hidden = picture !== null;
  byId("scrub").max = steps.length - 1;
  byId("scrub").value = now;
  byId("count").textContent = `${now + 1} / ${steps.length}`;
  byId("tip").hidden = true;
  drawLog();
}

function goTo(index) {
  now = Math.max(0, Math.min(steps.length - 1, index));
  place = steps[now].events;
  draw();
}

function goToTurn(direction) {
  let index = now + direction;
  while (steps[index] && !steps[index].sentences.some(([, isHeading]) => isHeading)) {
    index += direction;
  }
  goTo(index);
}

function chooseView(index) {
  viewButtons.forEach((button, each) => button.setAttribute("aria-pressed", each === index));
  byId("about").hidden = viewButtons[index].dataset.key !== "s";
  steps = views[index];
  const reached = steps.findIndex((step) => step.events >= place);
  now = reached < 0 ? steps.length - 1 : reached;
  byId("log").replaceChildren();
  draw();
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(advance, 1000 / byId("speed").value) : null;
  byId("play").textContent = byId("play").dataset[playing ? "pause" : "play"];
}

function advance() {
  goTo(now + 1);
  if (now === steps.length - 1) setPlaying(false);
}

function togglePlaying() {
  if (timer === null && now === steps.length - 1) goTo(0);
  setPlaying(timer === null);
}

function showTip(event) {
  const tip = byId("tip");
  const text = event.target.closest("[data-tip]")?.dataset.tip;
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  const below = event.clientY + 18;
  const fitsBelow = below + tip.offsetHeight < innerHeight;
  tip.style.left = `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 8)}px`;
  tip.style.top = `${fitsBelow ? below : event.clientY - tip.offsetHeight - 12}px`;
}

const keys = {
  home: (byId("first").onclick = () => goTo(0)),
  arrowleft: (byId("back").onclick = () => goTo(now - 1)),
  " ": (byId("play").onclick = togglePlaying),
  arrowright: (byId("next").onclick = () => goTo(now + 1)),
  end: (byId("last").onclick = () => goTo(Infinity)),
  arrowup: () => goToTurn(-1),
  arrowdown: () => goToTurn(1),
};
viewButtons.forEach((button, index) => {
  keys[button.dataset.key] = button.onclick = () => chooseView(index);
});
document.onkeydown = (event) => {
  const act = keys[event.key.toLowerCase()];
  const isForSpeed = event.target === byId("speed") && /^Arrow(Up|Down)$/.test(event.key);
  if (!act || isForSpeed || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
};
byId("scrub").oninput = (event) => goTo(Number(event.target.value));
byId("speed").onchange = () => setPlaying(timer !== null);
byId("table").onpointermove = byId("table").onclick = showTip;
byId("table").onmouseleave = () => (byId("tip").hidden = true);
byId("table").setAttribute("viewBox", `0 0 ${data.size.join(" ")}`);
chooseView(0);
