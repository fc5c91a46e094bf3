import { Legacy } from "./adapter";
import { streamButton } from "./scenes/streaming.js";

export const StreamButton = ({ code, kind }: { code: string; kind?: string }) => (
  <Legacy build={() => streamButton(code, kind)} />
);
