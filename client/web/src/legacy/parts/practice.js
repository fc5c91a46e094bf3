import * as starting from "../../features/starting";

export const practise = (_session, game, from) => starting.practise(game, from);
