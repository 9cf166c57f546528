"""The Ray actors, and what runs inside them.

`GameActor` receives batches of requests. Its `GameRunner` applies them with `clueless.table` and
commits them to the store, its `GameTimers` make bot moves and time-outs, and a thread renews its
lease. `BotWorker` is a process of its own that computes the costly bots' moves, and browsers'
notepads. Actors touch the game and the store, and never a gateway: clients hear of a change only
when Redis publishes it.
"""
