// The browser's own types, for the type checker alone. The server's messages are in the
// `Protocol` namespace, which `make web-types` generates.

type Card = string;
type Move = string;
type Status = Protocol.Standing["status"];
type Curve = Protocol.Ghost["curve"];

/** Anybody whose name is shown, with the label of a bot if they are one. */
type Named = Pick<Protocol.Player, "name" | "bot">;
/** Where the cards of a board lie. */
type Layout = Pick<Protocol.BoardEvent, "piles" | "foundations" | "waste" | "stock" | "redeals">;
/** What both a whole board and the outcome of a move say about a seat. */
type SeatState = Pick<Protocol.Outcome, "seq" | "status" | "stuck" | "can_undo">;

/** A row of standings. The rows that this client works out from a record have no move count. */
interface Standing extends Omit<Protocol.Standing, "move_count"> {
  move_count?: number;
  /** Set by this client, on the row of a player of an earlier race. */
  ghost?: boolean;
  /** Set by this client, while the player is in play and has had no connection for 30 seconds. */
  away?: boolean;
}

/** The fields that this client reads from an item of `/api/games`, which is not a message. */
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
  stock: number;
  summary: string;
  rules: string[];
  racing: string[];
  /** What each figure of the competition means, by its topic. */
  competition: Record<string, string>;
}

/** The body of the `ok` reply to each request that this client sends. */
interface Replies {
  hello: Protocol.Welcome;
  create: Protocol.InRoom;
  join: Protocol.InRoom;
  watch: Protocol.InRoom;
  daily: Protocol.Attempt;
  move: Protocol.Outcome;
  board: Protocol.BoardEvent;
  done: Protocol.Stopped;
  rooms: Protocol.RoomList;
  record: Protocol.RecordReply;
  analyse: Protocol.Analysis;
  review: Protocol.Review;
  hint: Protocol.Hint;
  dailies: Protocol.Dailies;
  leaderboard: Protocol.Leaderboard;
  subscribe: Protocol.Leaderboard;
  quick: Protocol.Queued;
  profile: Protocol.Profile;
  history: Protocol.History;
  link: Protocol.Secret;
  recovery: Protocol.Secret;
  devices: Protocol.Devices;
  create_tournament: Protocol.InTournament;
  tournaments: Protocol.TournamentList;
  tournament: Protocol.TournamentView;
  follow: Protocol.TournamentView;
  next_deal: Protocol.TournamentSeat;
  create_club: Protocol.ClubInvite;
  join_club: Protocol.InClub;
  club: Protocol.ClubView;
  clubs: Protocol.ClubList;
  schedule: Protocol.Scheduled;
  new_invite: Protocol.ClubInvite;
  remove_member: Protocol.ClubInvite;
  moderation: Protocol.ModerationView;
  qr: Protocol.QrCode;
  ping: Protocol.Ok;
  ready: Protocol.Ok;
  start: Protocol.Ok;
  remove: Protocol.Ok;
  add_bot: Protocol.Ok;
  leave: Protocol.Ok;
  unsubscribe: Protocol.Ok;
  unqueue: Protocol.Ok;
  claim: Protocol.Ok;
  name_device: Protocol.Ok;
  revoke: Protocol.Ok;
  delete_account: Protocol.Ok;
  unfollow: Protocol.Ok;
  enter: Protocol.Ok;
  withdraw: Protocol.Ok;
  start_round: Protocol.Ok;
  end_round: Protocol.Ok;
  edit_tournament: Protocol.Ok;
  close_tournament: Protocol.Ok;
  disqualify: Protocol.Ok;
  reinstate: Protocol.Reinstated;
  enter_bot: Protocol.Ok;
  appoint: Protocol.Ok;
  say: Protocol.Ok;
  silence: Protocol.Ok;
  set_overlay: Protocol.Ok;
  leave_club: Protocol.Ok;
  skip_week: Protocol.Ok;
  end_schedule: Protocol.Ok;
  set_officer: Protocol.Ok;
  new_season: Protocol.Ok;
  edit_club: Protocol.Ok;
  report: Protocol.Ok;
  void: Protocol.Ok;
  rename: Protocol.Ok;
  ban: Protocol.Ok;
  dismiss: Protocol.Ok;
  undo_action: Protocol.Ok;
}
