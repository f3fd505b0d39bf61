import { RequestType } from "vscode-languageserver-protocol";

export interface ReviewerView {
  readonly name: string;
  /** Whether they gave that name. Otherwise it is their account's, and they should be asked. */
  readonly isIntroduced: boolean;
  /** Their part in the team, in a few words. */
  readonly role: string;
}

export const reviewerRequest = new RequestType<object, ReviewerView, void>("overread/reviewer");
/** The names to offer, the likeliest first. */
export const namesRequest = new RequestType<object, { name: string; source: string }[], void>(
  "overread/names",
);
/** Remembers the name for this account and project, for the command line too. */
export const introduceRequest = new RequestType<{ name: string }, ReviewerView, void>(
  "overread/introduce",
);

/** What to read before sharing the journals. */
export const sharingWarningRequest = new RequestType<object, string, void>(
  "overread/sharingWarning",
);
/** Lets git see the journals, or hides them again. Answers with what is left to do. */
export const shareRequest = new RequestType<{ isShared: boolean }, string, void>("overread/share");

/** Writes the team into the settings, and answers with their URI. */
export const setUpTeamRequest = new RequestType<TeamChoices, { uri: string }, void>(
  "overread/setUpTeam",
);
export const teamRequest = new RequestType<object, TeamChoices, void>("overread/team");

export interface TeamChoices {
  readonly reviewers: readonly string[];
  readonly overlap: number;
  readonly blind: boolean;
  readonly adjudicators: readonly string[];
}
