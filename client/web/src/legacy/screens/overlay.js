// The overlay for a stream, on a transparent page.

import { overlayScene } from "../scenes/overlay.js";

/** @import {ScreenContext} from "../parts/screen_context.js" */

/** @param {ScreenContext} context */
export const overlay = (context) => overlayScene(context, context.code, Number(context.query.get("rows")) || undefined);
