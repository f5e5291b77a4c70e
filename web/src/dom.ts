export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** Strings among the children become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function setUsable(button: HTMLButtonElement, usable: boolean): void {
  button.ariaDisabled = String(!usable);
}

/** "1 move", "1,000 moves". */
export function counted(count: string | number, noun: string): string {
  const number = BigInt(count);
  return `${number.toLocaleString("en")} ${noun}${number === 1n ? "" : "s"}`;
}
