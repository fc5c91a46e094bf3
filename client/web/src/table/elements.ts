// Makes the table's elements, which it then moves by hand.

type Child = Node | string | Child[];
export type Attributes = Record<string, string | number | boolean>;

/** A string in place of the attributes is the class. */
function dress<Made extends Element>(element: Made, attributes: Attributes | string, children: Child[]) {
  const entries = Object.entries(typeof attributes === "string" ? { class: attributes } : attributes);
  for (const [name, value] of entries) element.setAttribute(name, String(value));
  element.append(...((children as unknown[]).flat(Infinity) as (Node | string)[]));
  return element;
}

export const html = (tag: string, attributes: Attributes | string, ...children: Child[]) =>
  dress(document.createElement(tag), attributes, children);

export const svg = (tag: string, attributes: Attributes | string, ...children: Child[]) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag) as SVGElement, attributes, children);
