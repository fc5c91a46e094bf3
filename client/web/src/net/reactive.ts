// Fields that are signals, and read like any other field.

import { type Signal, signal } from "@preact/signals";

/**
 * Whatever reads an accessor that is marked with this runs again when it is set. A change inside its
 * value is not noticed, so a list or a map is replaced whole.
 */
export function reactive<This, Value>(field: ClassAccessorDecoratorTarget<This, Value>) {
  const held = (owner: This) => field.get.call(owner) as Signal<Value>;
  return {
    init: (value: Value) => signal(value) as Value,
    get(this: This) {
      return held(this).value;
    },
    set(this: This, value: Value) {
      held(this).value = value;
    },
  };
}
