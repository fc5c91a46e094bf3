// Controls, dialogs, tables, charts and wording that know nothing of solitaire.

import "./page.css";
import "./controls.css";

export * from "./buttons";
export * from "./calendar";
export * from "./chart";
export * from "./dialogs";
export * from "./first_frame";
export * from "./forms";
export * from "./grid";
export * from "./lazily";
export * from "./names";
export * from "./notices";
export * from "./panels";
export * from "./qr_code";
export * from "./router";
export * from "./screen";
export * from "./sharing";
export * from "./sounds";
export * from "./stray_input";
export * from "./time_fields";
export * from "./times";
export * from "./wording";
