import { CircleCheck, CircleX, Info, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useNotice } from "../state/notice.ts";
import { Button } from "../ui/Button.tsx";
import styles from "./NoticeToast.module.css";

const SUCCESS_MILLISECONDS = 2500;
const ACTION_MILLISECONDS = 10_000;

const ICONS = { success: CircleCheck, info: Info, danger: CircleX };

const dismiss = () => useNotice.setState({ notice: undefined });

/** Good news leaves by itself, unless the user is reaching for its button. Bad news stays until it is dismissed. */
export function NoticeToast() {
  const notice = useNotice((state) => state.notice);
  const [held, setHeld] = useState<typeof notice>();
  useEffect(() => {
    if (!notice || notice.tone === "danger" || notice === held) return;
    const timer = setTimeout(dismiss, notice.action ? ACTION_MILLISECONDS : SUCCESS_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [notice, held]);
  const [hold, release] = [() => setHeld(notice), () => setHeld(undefined)];
  const Icon = ICONS[notice?.tone ?? "info"];
  return (
    // A modal dialog hides all but what has this very attribute from screen readers.
    <output className={styles.place} aria-label="Notice" aria-live="polite">
      {notice && (
        <span className={styles.toast}>
          <Icon className={styles[notice.tone]} />
          {notice.text}
          {notice.action && (
            <Button
              size="sm"
              command={notice.action.label}
              onPointerEnter={hold}
              onPointerLeave={release}
              onFocus={hold}
              onBlur={release}
              onClick={() => {
                dismiss();
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </Button>
          )}
          {notice.tone === "danger" && (
            <Button variant="ghost" size="sm" icon={X} aria-label="Dismiss" onClick={dismiss} />
          )}
        </span>
      )}
    </output>
  );
}
