import { useEffect } from "react";
import { useOutput } from "../state/output/output.ts";
import { announce } from "../ui/announce.ts";

/** A half-typed line often fails for a moment. */
const SETTLE_MILLISECONDS = 1000;

/** Says that the chart has opened, and when it stops or starts rendering. */
export function useRenderAnnouncements(chartName: string): void {
  useEffect(() => {
    let said: string | undefined;
    let timer: number | undefined;
    const say = () => {
      const { status, diagnostics } = useOutput.getState();
      const cause = diagnostics.find(({ severity }) => severity === "error")?.message ?? "";
      const news = status === "rendered" ? `${chartName} is rendered.` : `${chartName} does not render. ${cause}`;
      if (status !== "starting" && news !== said) announce((said = news));
    };
    const saySoon = () => {
      clearTimeout(timer);
      timer = window.setTimeout(say, SETTLE_MILLISECONDS);
    };
    saySoon();
    const stop = useOutput.subscribe((now, before) => {
      if (now.status !== before.status || now.diagnostics !== before.diagnostics) saySoon();
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [chartName]);
}
