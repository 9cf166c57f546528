// The stand-in game on Colyseus, with plain messages. Its synchronised state would gather
// actions into a patch every 50 ms, and not deliver each one.

const game = require("./game");

async function serve() {
  const { Room, Server } = require("@colyseus/core");
  const { WebSocketTransport } = require("@colyseus/ws-transport");

  class StandIn extends Room {
    maxClients = game.SEATS;

    onCreate() {
      this.setPatchRate(null);
      this.game = game.deal();
      this.onMessage("look", (client) => this.show(client));
      this.onMessage("act", (client, action) => {
        if (client.userData.seat !== game.seatToAct(this.game.count)) return;
        game.play(this.game, action);
        this.clients.forEach((each) => this.show(each));
      });
    }

    onJoin(client) {
      client.userData = { seat: this.clients.length - 1 };
    }

    show(client) {
      client.send("view", game.viewFor(this.game, client.userData.seat));
    }
  }

  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false });
  server.define("stand-in", StandIn);
  await server.listen(0, "127.0.0.1");
  return transport.server.address().port;
}

async function openGame(address, onView) {
  const { Client } = require("colyseus.js");
  const client = new Client(`ws://${address}`);
  const rooms = [await client.create("stand-in")];
  while (rooms.length < game.SEATS) rooms.push(await client.joinById(rooms[0].roomId));
  return rooms.map((room, seat) => {
    room.onMessage("view", (view) => onView(seat, view));
    room.send("look");
    return (action) => room.send("act", action);
  });
}

module.exports = { serve, openGame };
