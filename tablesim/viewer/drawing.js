// Text from a game reaches the page only as textContent or as an attribute, never as markup.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { words } = data;
const phone = matchMedia("(max-width: 800px)");
const SVG = byId("table").namespaceURI;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

// A node is kept wherever it can be, and with it the focus and the pointer's hover.
function drawInto(parent, elements, indices) {
  while (parent.children.length > indices.length) parent.lastChild.remove();
  indices.forEach((index, at) => {
    const old = parent.children[at];
    if (old?.element === elements[index]) return;
    const [tag, given, content] = elements[index];
    const node = old?.tagName === tag ? old : svg(tag, {});
    const tip = given["data-tip"];
    const attributes = tip ? { ...given, tabindex: 0, "aria-label": tip } : given;
    for (const name of node.getAttributeNames()) {
      if (!(name in attributes)) node.removeAttribute(name);
    }
    filled(node, attributes, []).element = elements[index];
    if (typeof content === "string") node.textContent = content;
    else drawInto(node, elements, content);
    if (!old) parent.append(node);
    else if (old !== node) old.replaceWith(node);
  });
}

function drawPicture(canvas, elements, [index, width, height]) {
  canvas.setAttribute("viewBox", `0 0 ${width} ${height}`);
  drawInto(canvas, elements, [index]);
  return canvas;
}

for (const [picture, text] of data.legend.entries) {
  byId("signs").append(html("li", {}, drawPicture(svg("svg", {}), data.legend.elements, picture), text));
}
byId("open-legend").onclick = () => byId("legend").showModal();
byId("close-legend").onclick = () => byId("legend").close();
