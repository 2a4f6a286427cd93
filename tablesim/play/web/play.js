// A game that the server keeps. Each request names the version that it is about, so a click on
// an outdated page changes nothing.

const POLL_MS = 1500;
const DOUBLE_TAP_MS = 1000;
const FINGER_PX = 30;
let lastTap = null;
let game = null;
let advice = null;
let reading = null; // the choice or the card that is shown, but not made
let pressedBy = "mouse"; // not every browser tells that of a click
let isBusy = false;
let shown = null; // what the prompt was last drawn for

function warn(text) {
  byId("warning").textContent = text;
  byId("warning").hidden = !text;
}

async function fetched(path, body) {
  const posted = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(path, body && posted);
    const answer = await response.json();
    if (byId("warning").textContent === words.offline) warn("");
    if (response.ok) return answer;
    if (response.status !== 409) warn(answer.error);
  } catch {
    warn(words.offline);
  }
  return null;
}

async function catchUp() {
  const have = game?.version;
  const state = await fetched(`state?have=${have ?? ""}`);
  if (state?.film && have === game?.version && !isBusy) take(state, Boolean(game));
}

function setBusy(busy) {
  isBusy = busy;
  byId("prompt").setAttribute("aria-busy", busy);
}

// Null if it is refused, or another request is under way.
async function ask(command, more = {}) {
  if (isBusy) return null;
  setBusy(true);
  warn("");
  const answer = await fetched(command, { version: game.version, ...more });
  setBusy(false);
  if (!answer) await catchUp();
  return answer;
}

async function change(command, more) {
  const state = await ask(command, more);
  if (state) take(state, true);
  return state;
}

function take(state, follows) {
  [game, advice] = [state, null];
  steps = [...steps.slice(0, state.kept), ...stepsOf(state.film, 0)];
  byId("you").textContent = state.you.words;
  byId("goal").replaceChildren(html("b", {}, state.you.role), " ", state.you.goal);
  showReview(null);
  goTo(follows ? state.kept : Infinity);
  setPlaying(!isAtEnd());
  drawPrompt();
}

// The second click of a double one would meet the next question's choices. Fingers are slower.
function isSecondTap({ key, clientX: x, clientY: y, timeStamp: time }) {
  if (key || pressedBy === "mouse") return false;
  const isSecond = time - lastTap?.time < DOUBLE_TAP_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX;
  if (!isSecond) lastTap = { x, y, time };
  return isSecond;
}

const once = (act) => (event) => event.detail > 1 || event.repeat || isSecondTap(event) || act();
const play = ({ actions }) => change("move", { actions });
const choose = (choice) => (choice.warns ? read(choice) : play(choice));

const offered = () => (isAtEnd() && game.question?.choices) || [];
const refused = () => (isAtEnd() && game.question?.refusals) || [];
const nameOf = (choice) => choice.actions.join(" ");
const spotsOf = (choice) =>
  [...byId("table").querySelectorAll("[data-spot]")].filter((node) => choice.spots.includes(node.dataset.spot));

// A choice comes first, since his own cards lie within his seat, which may be a target.
function choiceAt(target) {
  const spot = (target.closest?.(".offered") ?? target.closest?.(".refused"))?.dataset.spot;
  return [...offered(), ...refused()].find((choice) => choice.spots.includes(spot));
}

function pointOut(pointed) {
  for (const node of document.querySelectorAll(".pointed")) node.classList.remove("pointed");
  const choice = pointed ?? reading;
  if (!choice) return;
  const button = [...byId("choices").children].find(({ dataset }) => dataset.action === nameOf(choice));
  for (const node of [button, ...spotsOf(choice)]) node?.classList.add("pointed");
}

function details({ actions, outcome, warns, text }) {
  const told = actions.length ? outcome : words.not_now + outcome;
  const kind = warns || !actions.length ? "outcome warns" : "outcome";
  return [told && html("small", { class: kind }, told), text && html("small", {}, text)].filter(Boolean);
}

// Shows a choice without making it. Its button lies where no move is ever clicked.
function read(choice) {
  reading = choice;
  byId("reading").hidden = !choice;
  pointOut(null);
  if (!choice) return;
  byId("read").replaceChildren(html("b", {}, choice.words), ...details(choice));
  byId("confirm").hidden = !choice.actions.length;
  byId("confirm").textContent = choice.warns ? words.do_it_anyway : words.do_it;
  byId("put-back").focus({ preventScroll: true });
}

function choiceButton(choice) {
  const button = html("button", { "data-action": nameOf(choice) }, choice.words, ...details(choice));
  const best = advice?.moves[0].actions;
  button.classList.toggle("advised", choice.actions.every((action, at) => action === best?.[at]));
  button.onclick = once(() => choose(choice));
  button.onpointerenter = button.onfocus = () => pointOut(choice);
  button.onpointerleave = button.onblur = () => pointOut(null);
  return button;
}

function adviceButton(move) {
  const { win_chance: chance, low, high } = move;
  const button = html("button", {}, html("span", {}, move.words, ...details(move)));
  if (chance !== undefined) {
    const range = html("small", {}, `${Math.floor(100 * low)}–${Math.ceil(100 * high)}`);
    button.append(html("span", { class: "figures" }, html("b", {}, `${(100 * chance).toFixed(1)}%`), range));
    button.style.setProperty("--chance", percent(chance));
  }
  button.onclick = once(() => choose(move));
  return button;
}

function adviceNodes({ moves, roles }) {
  const rows = roles.map((row, at) =>
    html("tr", {}, ...row.map((cell) => html("td", {}, cell || (at ? "" : words.likely_roles)))),
  );
  const heading = html("small", {}, "win_chance" in moves[0] ? words.your_chances : words.advice);
  return [heading, ...moves.map(adviceButton), ...(rows.length ? [html("table", {}, ...rows)] : [])];
}

function markSpots() {
  for (const [kind, choices] of [["offered", offered()], ["refused", refused()]]) {
    for (const node of byId("table").querySelectorAll(`.${kind}`)) node.classList.remove(kind);
    for (const node of choices.flatMap(spotsOf)) node.classList.add(kind);
  }
  pointOut(null);
}

function drawPrompt() {
  markSpots();
  const [question, result] = [isAtEnd() && game.question, (isAtEnd() || review) && game.result];
  const waiting = timer === null ? words.looking_back : words.following;
  byId("question").textContent = (question || result)?.words ?? waiting;
  const wanted = [game, advice, question, result];
  if (shown?.every((each, at) => each === wanted[at])) return;
  shown = wanted;
  const hadFocus = document.activeElement.closest("#answers, #reading");
  read(null);
  byId("prompt").className = question ? "asks" : !result ? "" : result.has_won ? "won" : "lost";
  byId("reason").textContent = result?.reason ?? "";
  byId("choices").replaceChildren(...offered().map(choiceButton));
  byId("advice").replaceChildren(...(question && advice ? adviceNodes(advice) : []));
  byId("catching-up").hidden = Boolean(question || result);
  byId("afterwards").hidden = !result;
  byId("hint").hidden = !question;
  byId("undo").disabled = !game.can_undo;
  byId("undo").textContent = game.is_mid_move ? words.cancel : words.undo;
  byId("talk").hidden = !question?.may_say;
  byId("answers").scrollTop = 0;
  if (hadFocus) byId("question").focus({ preventScroll: true }); // so that Tab goes on from here
}

async function think(button, command) {
  if (isBusy) return null;
  const label = button.textContent;
  button.textContent = words.thinking;
  const answer = await ask(command);
  button.textContent = label;
  return answer;
}

async function hint() {
  if (!offered().length) return;
  advice = advice ? null : await think(byId("hint"), "hint");
  drawPrompt();
}

// Its button stays, so that a second click finds no other one in its place.
async function askForReview() {
  if (isBusy) return;
  if (!review) showReview(await think(byId("ask-review"), "review"));
  shown = null;
  drawPrompt();
  byId("chances").scrollIntoView({ block: "start" });
}

keys.h = byId("hint").onclick = once(hint);
keys.u = byId("undo").onclick = once(() => game.can_undo && change("undo"));
byId("ask-review").onclick = askForReview;
byId("new-game").onclick = once(() => change("new"));
byId("one-on").onclick = () => (setPlaying(false), goTo(now + 1));
byId("skip").onclick = () => (setPlaying(false), goTo(Infinity));
byId("talk").onsubmit = async (event) => {
  event.preventDefault();
  if (await change("say", { text: byId("line").value })) byId("line").value = "";
};
byId("table").onclick = byId("table").onkeydown = (event) => {
  const choice = choiceAt(event.target);
  if (event.key && ![" ", "Enter"].includes(event.key)) return;
  if (!choice) return read(null);
  event.preventDefault();
  event.stopPropagation();
  // Without a mouse to point with, a tap is how a card is read.
  const isTap = !event.key && (phone.matches || ["touch", "pen"].includes(pressedBy));
  once(() => (isTap || !choice.actions.length ? read : choose)(choice))(event);
  const isOwnTip = event.target.closest("[data-tip]")?.matches(".offered, .refused");
  if (isTap && isOwnTip && !choice.spots[0].startsWith("hex:")) pointAt(null); // it would say the same
};
document.onpointerdown = (event) => (pressedBy = event.pointerType);
byId("confirm").onclick = once(() => play(reading));
byId("put-back").onclick = keys.escape = () => (read(null), byId("question").focus({ preventScroll: true }));
byId("you").onclick = byId("open-guide").onclick = () => byId("guide").showModal();
byId("close-guide").onclick = () => byId("guide").close();
byId("table").onpointerover = (event) => game && pointOut(choiceAt(event.target));
byId("prompt").onkeydown = byId("reading").onkeydown = (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key plays one move
};
afterDrawing.push(drawPrompt);

async function poll() {
  if (!isBusy && (!document.hidden || !game)) await catchUp();
  setTimeout(poll, POLL_MS);
}
document.onvisibilitychange = () => document.hidden || catchUp();
poll();
