// The club that a screen shows. The server sends no event about clubs, so it is read again now and then.

import { button } from "./controls.js";
import { Refresher } from "./refreshing.js";

/** @import {ScreenContext} from "./screen_context.js" */

export class Club {
  /** @type {Protocol.ClubView} */
  view = /** @type {any} */ (null);
  /** When the view came, by `performance.now`. */
  readAt = 0;
  /** The season to show, if it is not the current one. @type {number | null} */
  season = null;
  /** The long lists that the viewer has asked to see in full. @type {string[]} */
  expanded = [];
  #refresher;
  #draw;

  /** @param {ScreenContext} context @param {() => void} draw */
  constructor(context, draw) {
    this.context = context;
    this.code = (context.parts[0] ?? "").toUpperCase();
    this.#draw = draw;
    this.#refresher = new Refresher(context, {
      load: () => context.link.ask("club", { club: this.code, season: this.season }),
      show: (view) => {
        [this.view, this.readAt] = [view, performance.now()];
        draw();
      },
      everyMs: 15_000,
    });
  }

  /** Rejects with Refused. */
  load() {
    return this.#refresher.load();
  }

  /** Make a request about the club, and show what it changed. @param {keyof Replies} type @param {object} fields */
  async ask(type, fields = {}) {
    await this.context.link.ask(type, { club: this.code, ...fields });
    await this.load();
  }

  /**
   * The items to show of a long list, and the button that shows the rest.
   * @template Item
   * @param {string} list Its name. @param {Item[]} items @param {(item: Item, index: number) => boolean} always
   */
  shortened(list, items, always) {
    const shown = this.expanded.includes(list) ? items : items.filter(always);
    const expand = () => {
      this.expanded.push(list);
      this.#draw();
    };
    const more =
      shown.length < items.length && button(`Show all ${items.length}`, expand, "small", { "data-key": list });
    return { shown, more };
  }
}
