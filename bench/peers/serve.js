// node serve.js PEER: hosts the stand-in game until standard input closes.

require(`./${process.argv[2]}`)
  .serve()
  .then((port) => console.log(`listening on 127.0.0.1:${port}`));
process.stdin.on("end", () => process.exit()).resume();
