// The graph of the chances, and the decisions that lost most.

let review = null;
const MARGIN = { left: 36, right: 10, top: 11, bottom: 8 };

const percent = (chance) => `${Math.round(100 * chance)}%`;
// Only what is certain reads as 0% or 100%.
const chanceText = (chance) => (chance > 0 && chance < 0.01 ? "<1%" : chance > 0.99 && chance < 1 ? ">99%" : percent(chance));
const stepAt = (events) => Math.max(0, steps.findLastIndex((step) => step.events <= events));

function scales() {
  const { width, height } = byId("graph").getBoundingClientRect();
  const across = (width - MARGIN.left - MARGIN.right) / Math.max(1, steps.length - 1);
  return {
    x: (step) => MARGIN.left + across * step,
    y: (chance) => MARGIN.top + (1 - chance) * (height - MARGIN.top - MARGIN.bottom),
    step: (x) => Math.round((x - MARGIN.left) / across),
  };
}

const chancesAt = (step) => (review.points.findLast((point) => point.step <= step) ?? review.points[0])?.chances;

function drawGraph() {
  if (!review) return;
  const { x, y } = scales();
  const grid = [0, 0.5, 1].flatMap((chance) => [
    svg("line", { x1: x(0), x2: x(steps.length - 1), y1: y(chance), y2: y(chance) }),
    svg("text", { x: x(0) - 5, y: y(chance), "text-anchor": "end" }, percent(chance)),
  ]);
  const curves = review.teams.map(({ colour }, team) => {
    const points = review.points.map(({ step, chances }) => `${x(step)},${y(chances[team])}`);
    return svg("polyline", { points: points.join(" "), stroke: colour });
  });
  const marks = review.mistakes.map((mistake, index) => {
    const height = y(chancesAt(mistake.step)?.[mistake.team] ?? mistake.played.chance);
    const place = { class: "mark", transform: `translate(${x(mistake.step)},${height})` };
    const mark = svg("g", place, svg("circle", { r: 9 }), svg("text", {}, index + 1));
    mark.dataset.step = mistake.step;
    return mark;
  });
  const cursor = svg("line", { id: "cursor", y1: y(0), y2: y(1) });
  byId("graph").replaceChildren(...grid, cursor, ...curves, ...marks.reverse());
  markTheStep();
}

function markTheStep() {
  if (!review) return;
  const chances = chancesAt(now);
  byId("cursor").setAttribute("transform", `translate(${scales().x(now)},0)`);
  byId("teams").replaceChildren(
    ...review.teams.map(({ name, colour }, team) =>
      html("span", { style: `color: ${colour}` }, chances ? `${name} ${chanceText(chances[team])}` : name),
    ),
  );
  review.mistakes.forEach(({ step }, index) => {
    byId("mistakes").children[index].classList.toggle("now", step === now);
  });
}

// A move that was not made, drawn over its step until the next one is.
function showTrial(film) {
  const [{ pictures, sentences }] = stepsOf(film, 0);
  drawPicture(byId("table"), film.elements, pictures[phone.matches ? 1 : 0]);
  byId("tried").textContent = sentences.map(([text]) => text).join(" ");
  byId("trial").hidden = false;
}

function mistakeEntry({ seat, step, question, played, better, played_by: playedBy, trial }, index) {
  const loss = Math.round(100 * better.chance) - Math.round(100 * played.chance);
  const button = (attributes, children, goal, afterwards) => {
    const node = html("button", attributes, ...children);
    node.onclick = () => {
      setPlaying(false);
      goTo(goal);
      afterwards?.();
      byId("stage").scrollIntoView({ block: "start" });
    };
    return node;
  };
  const row = (label, move, ...onClick) =>
    button({ class: "move" }, [html("i", {}, label), html("span", {}, move.words), chanceText(move.chance)], ...onClick);
  const title = html("b", {}, `${seat} · ${words.step} ${step + 1} · −${loss} ${words.points}`);
  const heading = [html("span", {}, html("span", { class: "number" }, index + 1), title), html("small", {}, question)];
  const made = steps.findIndex(({ events }) => events >= playedBy);
  return html(
    "li",
    {},
    button({}, heading, step),
    row(words.played, played, made < 0 ? Infinity : made),
    row(words.better, better, step, () => showTrial(trial)),
  );
}

// For the steps that are shown. Null takes it away.
function showReview(given) {
  const placed = (each) => ({ ...each, step: stepAt(each.events) });
  review = given && { ...given, points: given.points.map(placed), mistakes: given.mistakes.map(placed) };
  byId("chances").hidden = byId("review").hidden = !review;
  if (!review) return;
  const entries = review.mistakes.map(mistakeEntry);
  byId("mistakes").replaceChildren(...(entries.length ? entries : [html("li", {}, words.no_mistakes)]));
  drawGraph();
}

byId("graph").onclick = (event) => {
  const marked = event.target.closest(".mark")?.dataset.step;
  const x = event.clientX - byId("graph").getBoundingClientRect().left;
  goTo(marked ? Number(marked) : scales().step(x));
};
new ResizeObserver(drawGraph).observe(byId("chances"));
byId("leave-trial").onclick = () => draw();
afterDrawing.push(markTheStep, () => (byId("trial").hidden = true));
