// The page has a notice that it is still loading. It goes only when both this script and the styles have come.

import "./loading.css";

document.documentElement.classList.add("started");
