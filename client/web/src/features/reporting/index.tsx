// Telling the moderators of a result, a name or what was said.

import "./reporting.css";
import type { ComponentChildren } from "preact";
import { ask, isHouse, session, type Venue } from "../../net";
import { control, Field, type FormFields, formDialog, notify, ReasonField, Select } from "../../ui";
import { named } from "../account";

type Subject = { player: string; name: string; race?: string; ghost?: boolean };

type About = (fields: FormFields) => Protocol.Requests["report"];

async function openReport(title: string, about: About, detail: ComponentChildren) {
  async function action(fields: FormFields) {
    await ask("report", { ...about(fields), reason: fields.reason });
    notify("Thank you. The moderators have your report");
  }
  if (!(await named())) return;
  formDialog({ title, verb: "Send the report", action }, [
    <p class="muted">Only this server’s moderators see the report, and that it is yours.</p>,
    detail,
    <ReasonField label="What is wrong with it" />,
  ]);
}

export const reportChat = ({ address }: Venue, player: string, name: string) =>
  openReport(
    "Report what was said",
    () => ({ ...address, player }),
    <p>
      They will read the last lines that <bdi>{name}</bdi> wrote here.
    </p>,
  );

const reportable = ({ player, name, ghost }: Subject) =>
  name && !ghost && !isHouse({ id: player }) && player !== session.me;

/** There is no button if there is nobody to report. */
function ReportButton({ title, whose, among }: { title: string; whose: string; among: Subject[] }) {
  const subjects = among.filter(reportable);
  function about({ subject }: FormFields) {
    const { player, race } = subjects[Number(subject)];
    return { player, race };
  }
  const menu = () => (
    <Field label={whose}>
      <Select name="subject" options={subjects.map(({ name }, n) => [String(n), name])} />
    </Field>
  );
  return subjects.length > 0 && control(title, () => openReport(title, about, menu()), "quiet small report");
}

/** `race` is for rows that do not name their own. */
export function ReportResult({ rows, race }: { rows: Subject[]; race?: string }) {
  const results = rows.map((row) => ({ race, ...row })).filter((row) => row.race);
  return <ReportButton title="Report a result" whose="Whose result" among={results} />;
}

export const ReportName = ({ player, name }: Subject) => (
  <ReportButton title="Report this name" whose="Whose name" among={[{ player, name }]} />
);
