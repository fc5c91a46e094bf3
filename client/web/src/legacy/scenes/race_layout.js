export { standingsOf } from "../../features/standings";
