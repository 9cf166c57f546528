// The stand-in game that both peers host. It has the shape of Clue-Less and none of its rules:
// four seats with private hands take turns, and each action moves a token for all to see.

const SEATS = 4;
const ACTIONS_A_TURN = 4;
const SUSPECTS = ["scarlet", "mustard", "white", "green", "peacock", "plum"];
const WEAPONS = ["candlestick", "knife", "pipe", "revolver", "rope", "wrench"];
const ROOMS = "study hall lounge library billiard dining conservatory ballroom kitchen".split(" ");

const pick = (items) => items[Math.floor(Math.random() * items.length)];

function deal() {
  const cards = [...SUSPECTS, ...WEAPONS, ...ROOMS];
  const draw = () => cards.splice(Math.floor(Math.random() * cards.length), 1)[0];
  return {
    count: 0,
    last: null,
    tokens: Object.fromEntries([...SUSPECTS, ...WEAPONS].map((token) => [token, pick(ROOMS)])),
    hands: Array.from({ length: SEATS }, () => Array.from({ length: 4 }, draw)),
  };
}

function play(state, action) {
  state.tokens[action.token] = action.room;
  state.last = action;
  state.count += 1;
}

const seatToAct = (count) => Math.floor(count / ACTIONS_A_TURN) % SEATS;
const viewFor = ({ hands, ...open }, seat) => ({ ...open, hand: hands[seat] });
const anyAction = () => ({ token: pick(SUSPECTS), room: pick(ROOMS) });

module.exports = { SEATS, ACTIONS_A_TURN, deal, play, seatToAct, viewFor, anyAction };
