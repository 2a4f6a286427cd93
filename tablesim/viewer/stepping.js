// Going through the steps of one view.

let steps = [];
let now = 0;
let timer = null;
const afterDrawing = [];

function stepsOf(film, view) {
  return film.views[view].map(([events, pictures, told]) => ({
    film,
    events,
    pictures,
    sentences: told.map((index) => film.sentences[index]),
  }));
}

const isAtEnd = () => now === steps.length - 1;

function lines({ sentences, film }) {
  return sentences.map(([text, isHeading, speech]) => {
    const bubble = speech ? [html("span", { class: "speech", dir: "auto" }, speech)] : [];
    return html("p", isHeading ? { class: "heading" } : {}, ...withTips(text, film.tips), ...bubble);
  });
}

function logEntry(index) {
  const entry = html("li", {}, ...lines(steps[index]));
  entry.step = steps[index];
  // On a touch screen, a tap on a name asks for its tip.
  entry.onclick = (event) => (event.pointerType === "touch" && event.target.dataset.tip) || goTo(index);
  return entry;
}

const scrollToLatest = () => (byId("log").scrollTop = (phone.matches ? -1 : 1) * byId("log").scrollHeight);

function drawLog() {
  const log = byId("log");
  log.querySelector(".now")?.classList.remove("now");
  for (const name of log.querySelectorAll("[tabindex]")) name.removeAttribute("tabindex");
  const isStale = (at) => at > now || log.children[at].step !== steps[at];
  while (log.lastChild && isStale(log.children.length - 1)) log.lastChild.remove();
  for (let index = log.children.length; index <= now; index++) log.append(logEntry(index));
  log.lastChild.classList.add("now");
  for (const name of log.querySelectorAll(".now [data-tip]")) name.tabIndex = 0;
  scrollToLatest();
  byId("latest").replaceChildren(...lines(steps[now]).slice(-3));
}

function draw() {
  const { film, pictures } = steps[now];
  if (pictures) drawPicture(byId("table"), film.elements, pictures[phone.matches ? 1 : 0]);
  else byId("table").replaceChildren();
  byId("no-picture").hidden = Boolean(pictures);
  byId("scrub").max = steps.length - 1;
  byId("scrub").value = now;
  byId("count").textContent = `${now + 1} / ${steps.length}`;
  drawLog();
  for (const act of afterDrawing) act();
  showTip();
}

function goTo(index) {
  now = Math.max(0, Math.min(steps.length - 1, index));
  draw();
}

function goToTurn(direction) {
  let index = now + direction;
  while (steps[index] && !steps[index].sentences.some(([, isHeading]) => isHeading)) {
    index += direction;
  }
  goTo(index);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(advance, 1000 / byId("speed").value) : null;
  byId("play").textContent = playing ? words.pause : words.play;
}

function advance() {
  goTo(now + 1);
  if (isAtEnd()) setPlaying(false);
}

function togglePlaying() {
  if (timer === null && isAtEnd()) goTo(0);
  setPlaying(timer === null);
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

function belongsToControl({ target, key }) {
  if (target.matches("input[type=text]") || document.querySelector("dialog[open]")) return true;
  if (target.matches("select")) return [" ", "ArrowUp", "ArrowDown"].includes(key);
  return key === " " && target.matches("button");
}

document.onkeydown = (event) => {
  const act = keys[event.key.toLowerCase()];
  if (!act || !steps.length || belongsToControl(event)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act(event);
};
byId("scrub").oninput = (event) => goTo(Number(event.target.value));
byId("speed").onchange = () => setPlaying(timer !== null);
new ResizeObserver(scrollToLatest).observe(byId("log"));
phone.onchange = () => steps.length && draw();
