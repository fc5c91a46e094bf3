// The rules of one-deck Chateau, for both peers. A board is plain data, which `play` changes.
const RANKS = "A23456789TJQK";
const SUITS = "CDHS";
const rank = (card) => RANKS.indexOf(card[0]) + 1;

function deal(cards) {
  const piles = Array.from({ length: 12 }, () => []);
  for (const [index, card] of cards.entries()) piles[index % 12].push(card);
  return { piles, homes: [0, 0, 0, 0], seq: 0, progress: 0 };
}

// False, with the board unchanged, unless this is the next move and a legal one.
function play(board, seq, move) {
  const [from, to] = String(move).split("-");
  const source = board.piles[from - 1];
  if (seq !== board.seq + 1 || !source?.length) return false;
  const card = source[source.length - 1];
  if (to === "f") {
    const suit = SUITS.indexOf(card[1]);
    if (board.homes[suit] !== rank(card) - 1) return false;
    board.homes[suit] += 1;
    board.progress += 1;
  } else {
    const target = board.piles[to - 1];
    if (!target || (target.length && rank(target[target.length - 1]) !== rank(card) + 1)) {
      return false;
    }
    target.push(card);
  }
  source.pop();
  board.seq = seq;
  return true;
}

module.exports = { deal, play };
