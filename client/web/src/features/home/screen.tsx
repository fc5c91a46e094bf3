// The home page. Each panel reads for itself, so the page shows at once and works without any of them.

import "./home.css";
import { Legacy } from "../../legacy/adapter";
import { clubPanels } from "../../legacy/parts/club_list.js";
import { tournamentNews } from "../../legacy/parts/tournament_news.js";
import { ask, type Day, SITE, session, useData } from "../../net";
import { counted, LinkButton } from "../../ui";
import { KeyReminder, LessonOffer } from "../account";
import { CardNotes, DailyCard, topicsOfDay } from "../daily";
import { Hero } from "./hero";
import { LiveRooms, OwnGames } from "./rooms";

function TodaysChallenge() {
  const dailies = useData<Day>(topicsOfDay, () => session.dailies()).value;
  if (!dailies?.games.length) return null;
  return (
    <section class="panel">
      <h2>Today’s challenge</h2>
      {dailies.games.map((status) => (
        <DailyCard key={status.game} dailies={dailies} status={status} />
      ))}
      <CardNotes {...dailies} />
    </section>
  );
}

function WaitingCases() {
  const count = useData(["moderation"], () => ask("moderation")).value?.cases.length;
  if (!count) return null;
  return (
    <section class="panel reminder">
      <p>{counted(count, "case")} for a moderator to look at.</p>
      <LinkButton href="#/moderation" kind="small">
        Moderation
      </LinkButton>
    </section>
  );
}

export const HomeScreen = () => (
  <div class="page">
    {SITE.notice && <p class="site-notice">{SITE.notice}</p>}
    <LessonOffer skippable />
    {session.moderator && <WaitingCases />}
    <Legacy build={async (context) => (await clubPanels(context)).own} />
    <Legacy build={async (context) => (await tournamentNews(context)).own} />
    <Hero />
    <OwnGames />
    <KeyReminder />
    <div class="columns">
      <LiveRooms />
      <TodaysChallenge />
    </div>
    <Legacy build={async (context) => (await tournamentNews(context)).others} />
    <Legacy build={async (context) => (await clubPanels(context)).offer} />
  </div>
);
