// A component whose code is fetched when it is first shown.

import type { ComponentType } from "preact";
import { onDemand, session, useOpened } from "../net";
import { Pending } from "./screen";

export function lazily<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  return function Lazy(props: Props) {
    const code = useOpened(() => onDemand(load, () => session.racing.length > 0));
    const Loaded = code.value;
    return Loaded ? <Loaded {...props} /> : <Pending of={code} />;
  };
}
