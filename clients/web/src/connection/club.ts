import { createClient } from "@connectrpc/connect";
import { AccountService } from "../gen/clueless/v1/account_pb";
import { LeagueService } from "../gen/clueless/v1/league_pb";
import { RecordService } from "../gen/clueless/v1/record_pb";
import { transport } from "./api";

// Only lazily loaded screens import these, which keeps their schemas out of the first load.
export const accounts = createClient(AccountService, transport);
export const records = createClient(RecordService, transport);
export const leagues = createClient(LeagueService, transport);
