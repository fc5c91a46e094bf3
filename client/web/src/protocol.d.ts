// Generated from samedeal_protocol by `make web-types`. Do not edit.

export as namespace Protocol;

export type AnyType =
  | AccountEvent
  | Analysis
  | Attempt
  | AudienceEvent
  | Best
  | BoardEvent
  | BotMark
  | BotOfferEvent
  | Case
  | CaseResult
  | ClockEvent
  | ClubInvite
  | ClubList
  | ClubMember
  | ClubSchedule
  | ClubSummary
  | ClubView
  | Complaint
  | Dailies
  | DailyScore
  | DailyStatus
  | DeadEndEvent
  | DealResult
  | Device
  | Devices
  | Entrant
  | Event
  | Failure
  | GameProfile
  | Ghost
  | GhostsEvent
  | GoneEvent
  | Hint
  | History
  | InClub
  | InRoom
  | InTournament
  | Leader
  | Leaderboard
  | LeaderboardEvent
  | Lesson
  | LessonBoard
  | LogEntry
  | LoggedAction
  | MatchedEvent
  | ModerationView
  | Moment
  | MovedEvent
  | Official
  | Ok
  | Outcome
  | Overlay
  | PastRace
  | Player
  | Profile
  | ProgressEvent
  | QrCode
  | Queued
  | RaceEvent
  | RatingChange
  | RatingPoint
  | Record
  | RecordReply
  | RecordedSeat
  | Reinstated
  | ResultEvent
  | Review
  | Rights1
  | Rival
  | RoomEvent
  | RoomList
  | RoomSummary
  | RoundEvent
  | RoundMissedEvent
  | RoundSoonEvent
  | SaidEvent
  | Scheduled
  | SearchEndedEvent
  | Searcher
  | Season
  | SeasonRow
  | SeasonTournament
  | SeatedPlayer
  | Secret
  | ServerInfo
  | SignedOutEvent
  | Standing
  | Stopped
  | TournamentDeal
  | TournamentEvent
  | TournamentList
  | TournamentSeat
  | TournamentSummary
  | TournamentView
  | Viewer
  | Week
  | Welcome;
export type Event =
  | RoomEvent
  | BoardEvent
  | MovedEvent
  | ProgressEvent
  | ResultEvent
  | DeadEndEvent
  | GhostsEvent
  | ClockEvent
  | GoneEvent
  | AudienceEvent
  | LeaderboardEvent
  | BotOfferEvent
  | MatchedEvent
  | SearchEndedEvent
  | AccountEvent
  | SignedOutEvent
  | TournamentEvent
  | RoundEvent
  | RoundSoonEvent
  | RoundMissedEvent
  | SaidEvent;
export type RaceEvent = BoardEvent | MovedEvent | ProgressEvent | ResultEvent | DeadEndEvent | GhostsEvent | ClockEvent;

/**
 * The player's name, devices or recovery key has changed.
 */
export interface AccountEvent {
  type: "account";
  name: string;
  bot: boolean;
}
/**
 * Moves are numbered from 1 as the player made them, undos included.
 *
 * - `won`: the player won.
 * - `winnable`: the last position could still be won.
 * - `mistake`: the game could be won before `move`, and not after it.
 * - `unwinnable`: the deal never could be won.
 * - `unknown`: the budget ran out. The line starts as late in the game as a win was found.
 */
export interface Analysis {
  finding: "mistake" | "unknown" | "unwinnable" | "winnable" | "won";
  move_number: number | null;
  move: string | null;
  line: string[];
  line_from: number | null;
  player: string | null;
}
export interface Attempt {
  race: string;
  day: string;
  room: string;
}
export interface AudienceEvent {
  type: "audience";
  room: string;
  watching: number;
}
export interface Best {
  race: string;
  score: number;
  time_ms: number;
  status: "done" | "lost" | "playing" | "timeout" | "won";
}
export interface BoardEvent {
  type: "board";
  race: string;
  player: string;
  seq: number;
  piles: string[][];
  foundations: (string | null)[];
  waste: string[];
  stock: number;
  redeals: number;
  legal: string[];
  can_undo: boolean;
  stuck: boolean;
  progress: number;
  status: "done" | "lost" | "playing" | "timeout" | "won";
  credit_ms?: number;
}
/**
 * A house bot's result on a daily, at its usual pace. It is on no board.
 */
export interface BotMark {
  player: string;
  name: string;
  score: number;
  time_ms: number;
  status: "done" | "lost" | "playing" | "timeout" | "won";
  points: number;
}
/**
 * No rival has come yet. The wait goes on until `unqueue`.
 */
export interface BotOfferEvent {
  type: "bot_offer";
  game: string;
  strength: "easy" | "hard" | "medium";
}
/**
 * A result that was reported or flagged or, with no result, a player who was reported.
 */
export interface Case {
  player: string;
  name: string;
  result: CaseResult | null;
  reports: Complaint[];
}
export interface CaseResult {
  race: string;
  game: string;
  ended_at: string;
  score: number;
  time_ms: number;
  move_count: number;
  status: "done" | "lost" | "playing" | "timeout" | "won";
  flagged: boolean;
}
export interface Complaint {
  by: string;
  at: string;
  reason: string;
  said: string[];
}
/**
 * The receiver's own clock in a race with draws. It shows the race's time less the credit.
 */
export interface ClockEvent {
  type: "clock";
  race: string;
  credit_ms: number;
  lag_ms: number;
}
export interface ClubInvite {
  club: string;
  invite: string;
}
export interface ClubList {
  clubs: ClubSummary[];
}
export interface ClubSummary {
  club: string;
  name: string;
  members: number;
  officer: boolean;
  next: TournamentSummary | null;
}
export interface TournamentSummary {
  tournament: string;
  name: string;
  game: string;
  format: "anytime" | "knockout" | "rounds";
  phase: "finished" | "running" | "waiting";
  organiser: string;
  organiser_name: string;
  round: number;
  starts_in_ms: number | null;
  closes_in_ms: number | null;
  finished_at: string | null;
  deal_count: number;
  entrants: number;
  seats: number;
  private: boolean;
  club: string | null;
  called_off: boolean;
  official: boolean;
  status: ("disqualified" | "entered" | "out" | "withdrawn") | null;
  to_play: number;
  rank: number | null;
  tied: boolean;
  rival: string | null;
}
export interface ClubMember {
  player: string;
  name: string;
  bot: boolean;
  officer: boolean;
  online: boolean;
  racing: boolean;
  since: string;
}
export interface ClubSchedule {
  schedule: string;
  name: string;
  game: string;
  format: "anytime" | "knockout" | "rounds";
  weekday: string;
  time: string;
  zone: string;
  weeks: Week[];
}
export interface Week {
  day: string;
  starts_at: string;
  skipped: boolean;
  tournament: string | null;
}
export interface ClubView {
  club: string;
  name: string;
  members: ClubMember[];
  schedules: ClubSchedule[];
  tournaments: TournamentSummary[];
  season: Season;
  seasons: number;
  officer: boolean;
  invite: string | null;
  calendar: string;
}
export interface Season {
  number: number;
  started_at: string;
  ended_at: string | null;
  best: number | null;
  rows: SeasonRow[];
  tournaments: SeasonTournament[];
}
export interface SeasonRow {
  player: string;
  name: string;
  rank: number;
  points: number;
  played: number;
  totals: number[];
}
export interface SeasonTournament {
  tournament: string;
  name: string;
  finished_at: string;
  winners: string[];
}
export interface Dailies {
  day: string;
  today: string;
  resets_at: string;
  resets_in_ms: number;
  limit_s: number;
  games: DailyStatus[];
}
export interface DailyStatus {
  game: string;
  sealed: boolean;
  total: number;
  first_day: string;
  dealt: boolean;
  marks: BotMark[];
  attempt: "ended" | "none" | "playing";
  race: string | null;
  mine: Leader | null;
  streak: number;
  share: string | null;
  running_day: string | null;
}
/**
 * A row of a leaderboard. On a day's board it is also a standings row.
 */
export interface Leader {
  player: string;
  name: string;
  bot: boolean;
  rank: number;
  points: number;
  played: number;
  wins: number;
  score?: number;
  time_ms?: number;
  move_count?: number;
  status?: "done" | "lost" | "playing" | "timeout" | "won";
  race?: string;
  flagged?: boolean;
}
export interface DailyScore {
  day: string;
  score: number;
  time_ms: number;
  points: number;
}
/**
 * It is proved that no moves from the board at `seq` raise the receiver's score.
 */
export interface DeadEndEvent {
  type: "dead_end";
  race: string;
  seq: number;
  final: boolean;
}
export interface DealResult {
  race: string;
  score: number;
  time_ms: number;
  status: "done" | "lost" | "playing" | "timeout" | "won";
  points: number;
  flagged?: boolean;
}
export interface Device {
  id: string;
  since: string;
  current: boolean;
  name: string | null;
}
export interface Devices {
  devices: Device[];
  has_recovery_key: boolean;
}
/**
 * A row of a tournament's table.
 */
export interface Entrant {
  player: string;
  name: string;
  bot: boolean;
  rank: number | null;
  points: number;
  score: number;
  time_ms: number;
  status: "disqualified" | "entered" | "out" | "withdrawn";
  results: (DealResult | null)[];
  playing: number | null;
  room: string | null;
  places: (number | null)[];
}
export interface RoomEvent {
  type: "room";
  room: string;
  game: string;
  phase: "countdown" | "finished" | "lobby" | "racing";
  host: string;
  players: SeatedPlayer[];
  seats: number;
  deal: "shuffled" | "winnable";
  known_deal: boolean;
  limit_s: number;
  countdown_s: number;
  undo: boolean;
  private: boolean;
  boards: "live" | "safe";
  races: number;
  waiting?: string;
  race?: string;
  commitment?: string;
  starts_in_ms?: number;
  time_left_ms?: number;
  grade?: "easy" | "hard" | "medium";
  daily?: string;
  quick?: boolean;
  rated?: boolean;
  watching?: number;
  unrated?: string;
  can_claim?: boolean;
  last_race?: string;
  former_wins?: {
    [k: string]: number;
  };
  tournament?: string;
  deal_number?: number;
  idle_limit_s?: number;
  practice?: boolean;
  host_name?: string;
  casters?: Official[];
  officials?: Official[];
  silenced?: string[];
  overlay?: Overlay;
  no_text?: string;
  kind?: "daily" | "friendly" | "practice" | "quick" | "tournament";
  may?: Rights;
  fixed_seats?: boolean;
  starts_itself?: boolean;
  one_race?: boolean;
  free_seats?: number;
  removed?: Official[];
}
export interface SeatedPlayer {
  id: string;
  name: string;
  bot: boolean;
  ready: boolean;
  online: boolean;
  wins: number;
  away?: boolean;
  elsewhere?: boolean;
  removable?: boolean;
}
export interface Official {
  player: string;
  name: string;
}
export interface Overlay {
  show: "leader" | "players" | "table";
  players: string[];
}
/**
 * What a room would let each person do now.
 */
export interface Rights {
  seated?: (
    | "add_bot"
    | "appoint"
    | "emote"
    | "hear"
    | "join"
    | "ready"
    | "remove"
    | "set_overlay"
    | "silence"
    | "start"
    | "text"
  )[];
  watching?: (
    | "add_bot"
    | "appoint"
    | "emote"
    | "hear"
    | "join"
    | "ready"
    | "remove"
    | "set_overlay"
    | "silence"
    | "start"
    | "text"
  )[];
  players?: {
    [k: string]: (
      | "add_bot"
      | "appoint"
      | "emote"
      | "hear"
      | "join"
      | "ready"
      | "remove"
      | "set_overlay"
      | "silence"
      | "start"
      | "text"
    )[];
  };
}
export interface MovedEvent {
  type: "moved";
  race: string;
  player: string;
  move: string;
  seq: number;
  progress: number;
  status: "done" | "lost" | "playing" | "timeout" | "won";
  stuck: boolean;
  can_undo: boolean;
  card?: string;
  undone?: string;
  returned?: string;
}
export interface ProgressEvent {
  type: "progress";
  race: string;
  standings: Standing[];
}
export interface Standing {
  player: string;
  name: string;
  bot: boolean;
  rank: number;
  score: number;
  time_ms: number;
  move_count: number;
  status: "done" | "lost" | "playing" | "timeout" | "won";
  credit_ms?: number;
  unplayed?: boolean;
  disqualified?: boolean;
}
export interface ResultEvent {
  type: "result";
  race: string;
  standings: Standing[];
  seed?: string;
  cards?: string[];
  ratings?: RatingChange[];
  unrated?: string;
  called_off?: boolean;
}
export interface RatingChange {
  player: string;
  before: number;
  after: number;
}
export interface GhostsEvent {
  type: "ghosts";
  race: string;
  ghosts: Ghost[];
}
/**
 * A player of an earlier race on this deal, or a house bot that has played a daily.
 */
export interface Ghost {
  player: string;
  name: string;
  bot: boolean;
  status: "done" | "lost" | "playing" | "timeout" | "won";
  curve: [number, number][];
  ended_ms: number | null;
}
/**
 * The receiver is no longer in this room.
 */
export interface GoneEvent {
  type: "gone";
  room: string;
  reason: string;
  message: string;
  called_off?: boolean;
}
export interface LeaderboardEvent {
  type: "leaderboard";
  page: Leaderboard;
}
export interface Leaderboard {
  game: string;
  period: "all" | "day" | "month" | "ratings" | "week";
  day: string;
  span: string;
  board: "bots" | "people";
  total: number;
  rows: Leader[];
  next: string | null;
  previous: string | null;
  mine: Leader | null;
  unranked: string | null;
}
/**
 * The wait is over. The room's first event may come before or after this one.
 */
export interface MatchedEvent {
  type: "matched";
  room: string;
}
/**
 * The wait is over with no match, because of something that the player did elsewhere.
 */
export interface SearchEndedEvent {
  type: "search_ended";
  game: string;
  reason: string;
  message: string;
}
/**
 * This connection's token was revoked, or its player was banned or deleted.
 */
export interface SignedOutEvent {
  type: "signed_out";
  message: string;
}
/**
 * Its view has only the top of a long table, and the end of a long log.
 */
export interface TournamentEvent {
  type: "tournament";
  tournament: string;
  view: TournamentView;
}
export interface TournamentView {
  tournament: string;
  name: string;
  game: string;
  format: "anytime" | "knockout" | "rounds";
  phase: "finished" | "running" | "waiting";
  organiser: string;
  organiser_name: string;
  officials: Official[];
  round: number;
  round_in_play: boolean;
  starts_in_ms: number | null;
  closes_in_ms: number | null;
  closed: boolean;
  finished_at: string | null;
  deals: TournamentDeal[];
  rows: Entrant[];
  total: number;
  next: string | null;
  mine: Entrant | null;
  you: Viewer | null;
  log: LogEntry[];
  seats: number;
  starts_at: string | null;
  open_s: number;
  break_s: number;
  blind: boolean;
  allow_bots: boolean;
  grade: ("easy" | "hard" | "medium") | null;
  limit_s: number;
  countdown_s: number;
  undo: boolean;
  private: boolean;
  club: string | null;
  club_name: string | null;
  casters: Official[];
  silenced: string[];
  overlay: Overlay | null;
  called_off: boolean;
  round_to_come: boolean;
  no_entry: string | null;
  waiting: string | null;
}
export interface TournamentDeal {
  number: number;
  commitment: string | null;
  sealed: boolean;
  rooms: string[];
}
/**
 * What the player who gets a view can do in that tournament.
 */
export interface Viewer {
  official: boolean;
  status: ("disqualified" | "entered" | "out" | "withdrawn") | null;
  cannot_enter: string | null;
  playable: number[];
  seat: TournamentSeat | null;
  can: string[];
  editable: string[];
}
/**
 * Where a player's attempt at a deal is played.
 */
export interface TournamentSeat {
  room: string;
  race: string;
  deal: number;
}
/**
 * Something that an official did, or that changed a result from outside.
 */
export interface LogEntry {
  number: number;
  at: string;
  by: string;
  action: string;
  player: string | null;
  reason: string | null;
  message: string;
}
/**
 * The receiver has a seat in a round. It is sent again to a connection that catches up.
 */
export interface RoundEvent {
  type: "round";
  tournament: string;
  deal: number;
  room: string;
}
/**
 * A round that the receiver is entered for starts within a minute.
 */
export interface RoundSoonEvent {
  type: "round_soon";
  tournament: string;
  name: string;
  deal: number;
  starts_in_ms: number;
}
/**
 * A round has begun without the receiver, who can play its deal once it has ended.
 */
export interface RoundMissedEvent {
  type: "round_missed";
  tournament: string;
  name: string;
  deal: number;
}
/**
 * A line of chat. It may come late, and again after a reconnection.
 */
export interface SaidEvent {
  type: "said";
  room?: string;
  tournament?: string;
  number: number;
  at: string;
  player: string;
  name: string;
  text?: string;
  emote?: string;
}
/**
 * Positions from which the goal cannot be reached.
 *
 * `when` says what each of some cards lies on: another card, `space` at the bottom of a pile,
 * `waste` at the bottom of the waste, or `foundation` once it has gone home.
 */
export interface Failure {
  when: {
    [k: string]: string;
  };
  reason: string;
}
export interface GameProfile {
  game: string;
  played: number;
  solved: number;
  best: Best | null;
  rating: number | null;
  rated_races: number;
  streak: number;
  longest_streak: number;
  wins: number;
  losses: number;
  ties: number;
  ratings: RatingPoint[];
  dailies: DailyScore[];
}
export interface RatingPoint {
  at: string;
  rating: number;
}
export interface Hint {
  move: string | null;
  reason: string;
}
export interface History {
  player: string;
  name: string;
  races: PastRace[];
  next: string | null;
}
export interface PastRace {
  race: string;
  game: string;
  kind: "daily" | "practice" | "race" | "rated";
  ended_at: string;
  entrants: number;
  rank: number;
  score: number;
  time_ms: number;
  move_count: number;
  status: "done" | "lost" | "playing" | "timeout" | "won";
  flagged: boolean;
  voided: boolean;
  rating_change: number | null;
  day: string | null;
  sealed: boolean;
  day_rank: number | null;
  day_total: number | null;
  tournament: string | null;
}
export interface InClub {
  club: string;
}
export interface InRoom {
  room: string;
}
export interface InTournament {
  tournament: string;
}
export interface Lesson {
  id: string;
  game: string;
  title: string;
  text: string;
  goal: string;
  target: number;
  par: number;
  solution: string[];
  tip: string;
  moral: string;
  board: LessonBoard;
  draws: string[];
  failures: Failure[];
}
/**
 * The cards of a `board` event. A lesson uses only part of the pack, and no card twice.
 */
export interface LessonBoard {
  piles: string[][];
  foundations: (string | null)[];
  waste: string[];
  stock: number;
  redeals: number;
}
export interface LoggedAction {
  action: number;
  at: string;
  by: string | null;
  kind: string;
  player: string | null;
  name: string | null;
  race: string | null;
  reason: string;
  can_undo: boolean;
}
export interface ModerationView {
  cases: Case[];
  log: LoggedAction[];
}
/**
 * A move that cost the player something, and a better one from the same position.
 */
export interface Moment {
  move_number: number;
  move: string;
  better: string;
  reason: string;
  cost: number;
}
export interface Ok {}
/**
 * What an accepted move led to. It is the reply to `move`.
 */
export interface Outcome {
  seq: number;
  progress: number;
  status: "done" | "lost" | "playing" | "timeout" | "won";
  stuck: boolean;
  can_undo: boolean;
  card?: string;
  undone?: string;
  returned?: string;
}
export interface Player {
  id: string;
  name: string;
  bot: boolean;
}
export interface Profile {
  player: string;
  name: string;
  bot: boolean;
  since: string;
  games: GameProfile[];
  rivals: Rival[];
}
/**
 * How often the profile's player finished above, below and level with this one.
 */
export interface Rival {
  player: string;
  name: string;
  bot: boolean;
  wins: number;
  losses: number;
  ties: number;
}
export interface QrCode {
  rows: string[];
}
export interface Queued {
  rating: number;
  room: string | null;
}
export interface Record {
  format: string;
  race: string;
  game: string;
  deal: "shuffled" | "winnable";
  started_at: string;
  rated: boolean;
  seed: string;
  cards: string[];
  commitment: string;
  undo: boolean;
  limit_s: number;
  proof: string[] | null;
  players: RecordedSeat[];
  grade: ("easy" | "hard" | "medium") | null;
  known_deal: boolean;
  daily: string | null;
  ratings: RatingChange[];
  unrated: string | null;
  called_off: boolean;
  tournament: string | null;
  deal_number: number | null;
  practice: boolean;
}
export interface RecordedSeat {
  player: string;
  name: string;
  bot: boolean;
  rank: number;
  score: number;
  time_ms: number;
  status: "done" | "lost" | "playing" | "timeout" | "won";
  moves: [number, string][];
  ended_ms: number | null;
  voided: boolean;
  rank_after_void: number | null;
  credit_ms: number;
  unplayed: boolean;
}
export interface RecordReply {
  record: Record;
}
export interface Reinstated {
  note: string | null;
}
export interface Review {
  moments: Moment[];
  line: string[] | null;
  player: string | null;
  summary: string;
}
/**
 * What a room would let each person do now.
 */
export interface Rights1 {
  seated?: (
    | "add_bot"
    | "appoint"
    | "emote"
    | "hear"
    | "join"
    | "ready"
    | "remove"
    | "set_overlay"
    | "silence"
    | "start"
    | "text"
  )[];
  watching?: (
    | "add_bot"
    | "appoint"
    | "emote"
    | "hear"
    | "join"
    | "ready"
    | "remove"
    | "set_overlay"
    | "silence"
    | "start"
    | "text"
  )[];
  players?: {
    [k: string]: (
      | "add_bot"
      | "appoint"
      | "emote"
      | "hear"
      | "join"
      | "ready"
      | "remove"
      | "set_overlay"
      | "silence"
      | "start"
      | "text"
    )[];
  };
}
export interface RoomList {
  rooms: RoomSummary[];
  total: number;
  searching: Searcher[];
  featured: RoomSummary | null;
}
export interface RoomSummary {
  room: string;
  game: string;
  phase: "countdown" | "finished" | "lobby" | "racing";
  host: string;
  seated: number;
  seats: number;
  watching: number;
  players: string[];
  playing: number;
  sealed: boolean;
  present: number;
}
/**
 * Somebody who is waiting for a quick match.
 */
export interface Searcher {
  name: string;
  bot: boolean;
  game: string;
  rating: number;
}
export interface Scheduled {
  schedule: string;
  upcoming: string[];
}
/**
 * For `hello` on another device. The server keeps only its hash.
 */
export interface Secret {
  code: string;
  expires_in_ms: number | null;
}
export interface ServerInfo {
  version: string;
  games: string[];
  features: string[];
  limits: {
    [k: string]: number;
  };
  site_name: string | null;
  notice: string | null;
  members_only: boolean;
  lan_host: string | null;
  emotes: string[];
  chat_text: boolean;
  web_client: string | null;
}
export interface Stopped {
  status: "done" | "lost" | "playing" | "timeout" | "won";
}
export interface TournamentList {
  tournaments: TournamentSummary[];
}
export interface Welcome {
  player: Player;
  token: string;
  server: ServerInfo;
  rooms: string[];
  moderator: boolean;
}
