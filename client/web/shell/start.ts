// What the page runs. The client starts last, since it may wait for a server that is not there.

import "./loading";
import "./offline";
import "../src/main";
