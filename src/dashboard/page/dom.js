/** Builds the page from text nodes only, so that nothing from outside is ever parsed as HTML. */

export function byId(id) {
  return document.getElementById(id);
}

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** A function that fills the element with `build(data)`, and does nothing while `data` stands. */
export function region(id, build) {
  let shown;
  return (data) => {
    const key = JSON.stringify(data);
    if (key !== shown) byId(id).replaceChildren(...build(data));
    shown = key;
  };
}
