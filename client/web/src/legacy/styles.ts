import "./styles/race.css";

import "./styles/room.css";

import "./styles/tournament.css";

import "./styles/teaching.css";

import "./styles/casting.css";

import "./styles/adapter.css";
