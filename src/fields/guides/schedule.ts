import cronstrue from "cronstrue";
import { objections, summary, type Remark } from "./guide.ts";

const MACROS = new Map([
  ["@yearly", "0 0 1 1 *"],
  ["@annually", "0 0 1 1 *"],
  ["@monthly", "0 0 1 * *"],
  ["@weekly", "0 0 * * 0"],
  ["@daily", "0 0 * * *"],
  ["@midnight", "0 0 * * *"],
  ["@hourly", "0 * * * *"],
]);

const FIELDS = "A schedule has five fields: minute, hour, day of the month, month and day of the week.";

/** What other cron dialects allow and a CronJob does not. */
function cronJobFault(schedule: string): string | undefined {
  if (schedule.includes("TZ=")) return "A CronJob takes its time zone from timeZone, not from the schedule.";
  const fields = schedule.split(/\s+/);
  if (fields.length !== 5) return FIELDS;
  if (/[LW#]/i.test(schedule.replace(/jul|wed/gi, ""))) return "A CronJob's schedule cannot have L, W or #.";
  return /(?:^|[,-])7/.test(fields[4] ?? "") ? "A CronJob counts weekdays from 0 (Sunday) to 6." : undefined;
}

export function scheduleRemarks(text: string, isCronJob: boolean): Remark[] {
  const schedule = MACROS.get(text.trim()) ?? text.trim();
  if (schedule.startsWith("@every ")) return [summary(`Every ${schedule.slice("@every ".length)}`)];
  const fault = isCronJob && cronJobFault(schedule);
  if (fault) return objections(fault);
  try {
    return [summary(cronstrue.toString(schedule, { use24HourTimeFormat: true, verbose: true }))];
  } catch (reason) {
    // The library throws text.
    return isCronJob ? objections(`This is no schedule: ${String(reason).replace(/^Error: /, "")}`) : [];
  }
}
