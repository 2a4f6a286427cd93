// A replay's views, and its place in the address, which a reload keeps.

const views = data.views.map((_, view) => stepsOf(data, view));
const viewButtons = [...byId("views").children];

let view = 0;
let place = 0; // in events, so that a look at a view with fewer steps does not lose it
let addressTimer = null;

function chooseView(index, step) {
  [view, steps] = [index, views[index]];
  viewButtons.forEach((button, each) => button.setAttribute("aria-pressed", each === index));
  byId("about").hidden = viewButtons[index].dataset.key !== "s";
  const [kept, reached] = [place, steps.findIndex(({ events }) => events >= place)];
  showReview(data.reviews?.[index]);
  goTo(step ?? (reached < 0 ? Infinity : reached));
  if (step === undefined) place = kept;
}

// Browsers refuse to do it at every step of a scrub, so a change may wait for a moment.
function writeAddress() {
  const hash = `#view=${viewButtons[view].dataset.key}&step=${now + 1}`;
  if (addressTimer || hash === location.hash || location.protocol === "about:") return;
  history.replaceState(null, "", hash);
  addressTimer = setTimeout(() => {
    addressTimer = null;
    writeAddress();
  }, 150);
}

function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const index = viewButtons.findIndex((button) => button.dataset.key === asked.get("view"));
  chooseView(Math.max(0, index), (parseInt(asked.get("step"), 10) || 1) - 1);
}

viewButtons.forEach((button, index) => {
  keys[button.dataset.key] = button.onclick = () => chooseView(index);
});
afterDrawing.push(() => (place = steps[now].events), writeAddress);
onhashchange = readAddress;
readAddress();
