export { countdownText, fieldValueOf, momentIn, momentInFull, momentInWords, spanInWords } from "../../ui";
