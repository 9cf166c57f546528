"""How a gateway gets a command to the actor that owns its game.

`Router` finds the owner and retries when a game moves. `Fleet` starts and retires actors where
`placement` says, on the workers that `scaling` says are needed, and has an `ActorClient` for each.
`Sweeper` wakes games that nobody is calling. `AnalysisPool` reaches the bot workers. This folder
touches Ray, the actors and the store. It knows nothing of callers or streams.
"""
