import * as starting from "../../features/starting";

export const readyToBegin = (_session, search) => starting.readyToBegin(search);
