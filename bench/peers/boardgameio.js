// The stand-in game on boardgame.io, with its default in-memory store.

const game = require("./game");

const standIn = {
  name: "stand-in",
  disableUndo: true,
  setup: game.deal,
  turn: { maxMoves: game.ACTIONS_A_TURN },
  // Moves run only on the server, because a client does not have the other hands.
  moves: { act: { move: ({ G }, action) => game.play(G, action), client: false } },
  playerView: ({ G, playerID }) => game.viewFor(G, playerID),
};

async function serve() {
  const { Server, Origins } = require("boardgame.io/server");
  const server = Server({ games: [standIn], origins: [Origins.LOCALHOST] });
  const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1" } });
  return appServer.address().port;
}

async function openGame(address, onView) {
  const { Client, LobbyClient } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  const server = `http://${address}`;
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch(standIn.name, { numPlayers: game.SEATS });
  const senders = [];
  for (let seat = 0; seat < game.SEATS; seat++) {
    const playerID = String(seat);
    const joined = await lobby.joinMatch(standIn.name, matchID, { playerID, playerName: playerID });
    const client = Client({
      game: standIn,
      multiplayer: SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } }),
      matchID,
      playerID,
      credentials: joined.playerCredentials,
      debug: false,
    });
    client.subscribe((state) => state && onView(seat, state.G));
    client.start();
    senders.push((action) => client.moves.act(action));
  }
  return senders;
}

module.exports = { serve, openGame };
