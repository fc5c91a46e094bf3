import "./styles/race.css";

import "./styles/teaching.css";

import "./styles/casting.css";

import "./styles/adapter.css";
