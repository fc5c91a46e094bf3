// The server's messages, for the type checker alone. docs/protocol.md describes each field.

type Card = string;
type Move = string;
type Status = "playing" | "won" | "lost" | "done" | "timeout";
type Phase = "lobby" | "countdown" | "racing" | "finished";
type Curve = [ms: number, score: number][];

interface Game {
  name: string;
  title: string;
  piles: number;
  dealt: number;
  step: number;
  wraps: boolean;
  pile_limit: number | null;
  foundations: string;
  aces_home: boolean;
  redeals: number;
  goal: number;
  summary: string;
  rules: string[];
  racing: string[];
}

interface Named {
  name: string;
  bot: boolean;
}
interface Player extends Named {
  id: string;
}
interface SeatedPlayer extends Player {
  ready: boolean;
  online: boolean;
  wins: number;
}

interface Standing extends Named {
  player: string;
  rank: number;
  score: number;
  time_ms: number;
  status: Status;
  move_count?: number;
  /** Set by this client, on the row of a player of an earlier race. */
  ghost?: boolean;
}
interface RatingChange {
  player: string;
  before: number;
  after: number;
}
interface Ghost extends Named {
  player: string;
  status: Status;
  curve: Curve;
}

interface Layout {
  piles: Card[][];
  foundations: (Card | null)[];
  waste: Card[];
  stock: number;
  redeals: number;
}
interface SeatState {
  seq: number;
  status: Status;
  stuck: boolean;
  can_undo: boolean;
}
interface Outcome extends SeatState {
  card?: Card;
  undone?: Move;
  returned?: Card;
}

interface RoomEvent {
  type: "room";
  room: string;
  game: string;
  phase: Phase;
  host: string;
  players: SeatedPlayer[];
  seats: number;
  deal: string;
  known_deal: boolean;
  limit_s: number;
  countdown_s: number;
  undo: boolean;
  private: boolean;
  boards: string;
  races: number;
  waiting?: string;
  race?: string;
  commitment?: string;
  starts_in_ms?: number;
  time_left_ms?: number;
  grade?: string;
  daily?: string;
  quick?: boolean;
  rated?: boolean;
  watching?: number;
}
interface BoardEvent extends Layout, SeatState {
  type: "board";
  race: string;
  player: string;
}
interface MovedEvent extends Outcome {
  type: "moved";
  race: string;
  player: string;
  move: Move;
}
interface DeadEndEvent {
  type: "dead_end";
  race: string;
  seq: number;
  final: boolean;
}

type RaceEvent =
  | BoardEvent
  | MovedEvent
  | DeadEndEvent
  | { type: "progress"; race: string; standings: Standing[] }
  | { type: "result"; race: string; standings: Standing[]; ratings?: RatingChange[] }
  | { type: "ghosts"; race: string; ghosts: Ghost[] };

type ServerEvent =
  | RoomEvent
  | RaceEvent
  | { type: "gone"; room: string; reason: string; message: string }
  | { type: "audience"; room: string; watching: number }
  | { type: "leaderboard"; page: Leaderboard }
  | { type: "bot_offer"; game: string; strength: string }
  | { type: "matched"; room: string }
  | { type: "signed_out"; message: string };

interface RecordedSeat extends Standing {
  moves: [ms: number, move: Move][];
}
interface RaceRecord {
  race: string;
  game: string;
  deal: string;
  started_at: string;
  rated: boolean;
  seed: string;
  cards: Card[];
  commitment: string;
  undo: boolean;
  limit_s: number;
  players: RecordedSeat[];
  daily?: string | null;
  ratings?: RatingChange[];
}

interface Analysis {
  finding: "won" | "winnable" | "mistake" | "unwinnable" | "unknown";
  move_number: number | null;
  move: Move | null;
  line: Move[];
  line_from: number | null;
}

interface RoomSummary {
  room: string;
  game: string;
  phase: Phase;
  host: string;
  seated: number;
  seats: number;
  watching: number;
}

interface Leader extends Named {
  player: string;
  rank: number;
  points: number;
  played: number;
  wins: number;
  score?: number;
  time_ms?: number;
  status?: Status;
  race?: string;
  flagged?: boolean;
}
interface Leaderboard {
  game: string;
  period: string;
  day: string;
  span: string;
  total: number;
  rows: Leader[];
  next: string | null;
  previous: string | null;
  mine: Leader | null;
  unranked: string | null;
}
interface DailyStatus {
  game: string;
  sealed: boolean;
  total: number;
  first_day: string;
  attempt: "none" | "playing" | "ended";
  race: string | null;
  mine: Leader | null;
  streak: number;
  share: string | null;
}
interface Dailies {
  day: string;
  today: string;
  resets_at: string;
  resets_in_ms: number;
  limit_s: number;
  games: DailyStatus[];
}

interface GameProfile {
  game: string;
  played: number;
  solved: number;
  rating: number | null;
  rated_races: number;
  best: { race: string; score: number; time_ms: number } | null;
  streak: number;
  longest_streak: number;
}
interface PastRace {
  race: string;
  game: string;
  kind: string;
  ended_at: string;
  entrants: number;
  rank: number;
  score: number;
  time_ms: number;
  status: Status;
  flagged: boolean;
  voided: boolean;
  rating_change: number | null;
}
interface Device {
  id: string;
  since: string;
  current: boolean;
}

/** The body of each request's `ok` reply. */
interface Replies {
  hello: { player: Player; rooms: string[] };
  create: { room: string };
  join: { room: string };
  watch: { room: string };
  daily: { room: string };
  move: Outcome;
  board: BoardEvent;
  done: { status: Status };
  rooms: { rooms: RoomSummary[]; total: number };
  record: { record: RaceRecord };
  analyse: Analysis;
  dailies: Dailies;
  leaderboard: Leaderboard;
  subscribe: Leaderboard;
  quick: { rating: number; room: string | null };
  profile: Named & { player: string; since: string; games: GameProfile[] };
  history: { races: PastRace[]; next: string | null };
  link: { code: string; expires_in_ms: number };
  recovery: { code: string };
  devices: { devices: Device[]; has_recovery_key: boolean };
  ping: object;
  ready: object;
  start: object;
  remove: object;
  add_bot: object;
  leave: object;
  unsubscribe: object;
  unqueue: object;
  revoke: object;
  delete_account: object;
}
