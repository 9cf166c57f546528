"""The calls of AccountService, RecordService and LeagueService, and the work behind them."""
