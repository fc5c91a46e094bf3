export { go, pathOfCodeOrLink, reshow } from "../../ui";
