// A game that the server keeps. Each request names the version that it is about, so a click on
// an outdated page changes nothing.

const POLL_MS = 1500;
let game = null;
let advice = null;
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
  const state = await fetched(`/state?have=${have ?? ""}`);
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
  const answer = await fetched(`/${command}`, { version: game.version, ...more });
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
  byId("you").dataset.tip = state.you.tip;
  showReview(null);
  goTo(follows ? state.kept : Infinity);
  setPlaying(!isAtEnd());
  drawPrompt();
}

// The second click of a double one would meet the next question's choices.
const once = (act) => (event) => event.detail > 1 || event.repeat || act();
const play = (actions) => change("move", { actions });

const offered = () => (isAtEnd() && game.question?.choices) || [];
const spotsOf = (choice) =>
  [...byId("table").querySelectorAll("[data-spot]")].filter((node) => choice.spots.includes(node.dataset.spot));

function choiceAt(target) {
  const spot = target.closest?.(".offered")?.dataset.spot;
  return offered().find((choice) => choice.spots.includes(spot));
}

function pointOut(choice) {
  for (const node of document.querySelectorAll(".pointed")) node.classList.remove("pointed");
  if (!choice) return;
  const button = [...byId("choices").children].find(({ dataset }) => dataset.action === choice.action);
  for (const node of [button, ...spotsOf(choice)]) node?.classList.add("pointed");
}

function textOf(choice) {
  if (choice.warning || choice.text) return choice.warning || choice.text;
  const isPlace = /^(hex|direction):/.test(choice.action);
  const tip = spotsOf(choice).find((node) => node.dataset.tip)?.dataset.tip;
  return isPlace ? "" : tip?.split("\n").slice(1).join("\n") || choice.topic;
}

function choiceButton(choice) {
  const text = textOf(choice);
  const button = html("button", { "data-action": choice.action }, choice.words);
  if (text) button.append(html("small", {}, text));
  button.classList.toggle("idle", Boolean(choice.warning));
  button.classList.toggle("advised", choice.action === advice?.moves[0].actions[0]);
  button.onclick = once(() => play([choice.action]));
  button.onpointerenter = button.onfocus = () => pointOut(choice);
  button.onpointerleave = button.onblur = () => pointOut(null);
  return button;
}

function adviceButton({ actions, words: name, win_chance: chance, low, high }) {
  const button = html("button", {}, html("span", {}, name));
  if (chance !== undefined) {
    const range = html("small", {}, ` ${Math.round(100 * low)}–${Math.round(100 * high)}`);
    button.append(html("span", { class: "figures" }, html("b", {}, `${(100 * chance).toFixed(1)}%`), range));
    button.style.setProperty("--chance", percent(chance));
  }
  button.onclick = once(() => play(actions));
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
  for (const node of byId("table").querySelectorAll(".offered")) node.classList.remove("offered");
  for (const node of offered().flatMap(spotsOf)) node.classList.add("offered");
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
  const hadFocus = byId("answers").contains(document.activeElement);
  byId("prompt").className = question ? "asks" : !result ? "" : result.has_won ? "won" : "lost";
  byId("reason").textContent = result?.reason ?? "";
  byId("choices").replaceChildren(...offered().map(choiceButton));
  byId("advice").replaceChildren(...(question && advice ? adviceNodes(advice) : []));
  byId("catching-up").hidden = Boolean(question || result);
  byId("afterwards").hidden = !result;
  byId("ask-review").hidden = Boolean(review);
  byId("hint").hidden = !question;
  byId("undo").disabled = !game.can_undo;
  byId("undo").textContent = game.question?.is_mid_move ? words.cancel : words.undo;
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

async function askForReview() {
  showReview(await think(byId("ask-review"), "review"));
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
  if (!choice || (event.key && ![" ", "Enter"].includes(event.key))) return;
  event.preventDefault();
  event.stopPropagation();
  once(() => play([choice.action]))(event);
  if (event.pointerType === "touch") pointAt(null);
};
byId("table").onpointerover = (event) => game && pointOut(choiceAt(event.target));
byId("prompt").onkeydown = (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key plays one move
};
afterDrawing.push(drawPrompt);

async function poll() {
  if (!isBusy && (!document.hidden || !game)) await catchUp();
  setTimeout(poll, POLL_MS);
}
document.onvisibilitychange = () => document.hidden || catchUp();
poll();
