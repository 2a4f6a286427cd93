// A tip belongs to whatever lies under the pointer, or has the keyboard's focus.

let pointer = null;

function tipOwner() {
  if (pointer) return document.elementFromPoint(pointer.x, pointer.y)?.closest("[data-tip]");
  return document.activeElement.matches("[data-tip]:focus-visible") && document.activeElement;
}

function showTip() {
  const [tip, owner] = [byId("tip"), tipOwner()];
  tip.hidden = !owner;
  if (!owner) return;
  tip.textContent = owner.dataset.tip;
  const box = owner.getBoundingClientRect();
  const [x, above, below] = pointer
    ? [pointer.x + 12, pointer.y - 12, pointer.y + 18]
    : [box.left, box.top - 6, box.bottom + 6];
  const fitsBelow = below + tip.offsetHeight < innerHeight;
  tip.style.left = `${Math.max(4, Math.min(x, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${fitsBelow ? below : above - tip.offsetHeight}px`;
}

function pointAt(place) {
  pointer = place;
  showTip();
}

// A sentence as text, in which each name of `tips` has its tip.
function withTips(text, tips) {
  const names = Object.keys(tips).sort((a, b) => b.length - a.length);
  if (!names.length) return [text];
  const anyName = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return text
    .split(new RegExp(`(?<![A-Za-z])(${anyName})(?![A-Za-z])`))
    .map((part, at) => (at % 2 ? html("span", { "data-tip": `${part}\n${tips[part]}` }, part) : part));
}

for (const kind of ["pointermove", "pointerdown"]) {
  // A finger does not stay, so it asks for nothing that comes to lie there later.
  addEventListener(kind, ({ pointerType, target, clientX: x, clientY: y }) =>
    pointAt(pointerType === "touch" && !target.closest("[data-tip]") ? null : { x, y }),
  );
}
addEventListener("pointercancel", () => pointAt(null)); // a finger has begun to scroll
addEventListener("scroll", showTip, true);
addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && pointAt(null));
addEventListener("focusout", () => setTimeout(showTip));
document.documentElement.onpointerleave = (event) => event.pointerType === "mouse" && pointAt(null);
