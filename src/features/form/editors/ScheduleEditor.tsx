import { textAt } from "../../../fields/guides/guide.ts";
import { scheduleRemarks } from "../../../fields/guides/schedule.ts";
import type { EditorProps } from "./props.ts";
import { Remarks } from "./Remarks.tsx";

export default function ScheduleEditor({ node: { value, shape } }: EditorProps) {
  return <Remarks remarks={scheduleRemarks(textAt(value), shape?.landing?.field === "CronJob.spec.schedule")} />;
}
